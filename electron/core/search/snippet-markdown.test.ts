import { expect, test } from 'vitest'
import { createHighlighter } from './highlight'
import { parseQuery } from './query'
import { snippetOf } from './snippet'

const NOTE =
  '## Next\n- Wire the **queue** in `src/worker.ts`\n- Alert on `depth`\n\n## Done\n- Nothing'

async function snippet(query, isMarkdown) {
  const found = await snippetOf(NOTE, createHighlighter(parseQuery(query).words), { isMarkdown })
  const marked = found.highlights.map(({ start, end }) => found.snippet.slice(start, end))
  return [found.snippet, marked]
}

test('a snippet of Markdown is the statement that matched, without its markup', async () => {
  expect(await snippet('queue', true)).toEqual(['Wire the queue in src/worker.ts', ['queue']])
})

test('it goes on as far as the words of the query reach', async () => {
  expect(await snippet('queue depth', true)).toEqual([
    'Wire the queue in src/worker.ts - Alert on depth',
    ['queue', 'depth'],
  ])
})

test('other text keeps every sign', async () => {
  expect((await snippet('queue', false))[0]).toContain('- Wire the **queue** in `src/worker.ts`')
})
