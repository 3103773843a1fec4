import { expect, test } from 'vitest'
import { createHighlighter } from './highlight'
import { parseQuery } from './query'
import { snippetOf } from './snippet'

const NOTE =
  '## Next\n- Wire the **queue** in `src/worker.ts`\n- Alert on `depth`\n\n## Done\n- Nothing'

async function snippet(query, form, text = NOTE) {
  const terms = parseQuery(query).words.map((word) => ({ marks: [word.text], isOpen: word.isOpen }))
  const found = await snippetOf(text, createHighlighter(terms, query), form, [])
  const marked = found.highlights.map(({ start, end }) => found.snippet.slice(start, end))
  return [found.snippet, marked]
}

test('a snippet of Markdown is the statement that matched, without its markup', async () => {
  expect(await snippet('queue', 'markdown')).toEqual(['Wire the queue in src/worker.ts', ['queue']])
})

test('it goes on as far as the words of the query reach', async () => {
  expect(await snippet('queue depth', 'markdown')).toEqual([
    'Wire the queue in src/worker.ts - Alert on depth',
    ['queue', 'depth'],
  ])
})

test('italics and the bars of a table go too, but not signs that belong to a name', async () => {
  const shown = async (text) => (await snippet('queue', 'markdown', text))[0]

  expect(await shown('_Why it fails_: the *queue* is full')).toBe('Why it fails: the queue is full')
  expect(await shown('| 3 | Drain the queue | soon |')).toBe('3 · Drain the queue · soon')
  expect(await shown('queue in __init__.py, *.ts | *.js')).toBe('queue in __init__.py, *.ts | *.js')
})

test('other text keeps every sign', async () => {
  expect((await snippet('queue', 'plain'))[0]).toContain('- Wire the **queue** in `src/worker.ts`')
})

test('a file that was read loses its line numbers, and a task list its statuses', async () => {
  const read = '     9→const depth = 3\n    10\treturn depth'
  const tasks = 'Wire the queue\ncompleted\nAlert on depth\npending\nAlert on depth'

  expect((await snippet('const', 'output', read))[0]).toBe('const depth = 3 return depth')
  expect((await snippet('queue', 'tasks', tasks))[0]).toBe('Wire the queue · Alert on depth')
})

test('marks fall on whole words, and a word that only frames the query gets none', async () => {
  const text = 'Move the buttons to the tab table, as in tabBar and TABLE_TAB'

  expect((await snippet('to tab butt', 'plain', text))[1]).toEqual(['buttons', 'tab', 'tab', 'TAB'])
})

test('a pasted line is one mark, whole and with its signs', async () => {
  const line = `string \`a.json\` has ${'very '.repeat(40)}many occurrences`
  const text = `A string has occurrences. ${'So it goes. '.repeat(30)}\n${line}, so stop`

  expect((await snippet(line, 'markdown', text))[1]).toEqual([line])
})
