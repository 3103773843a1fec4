import { expect, test } from 'vitest'
import type { Entry, TranscriptEvent } from './events'
import { emptyFacts, noteEvent } from './facts'
import { transcriptTitle } from './title'

const ENTRY = { atMs: null, uuid: 'u', isSubagent: false, events: [] } as unknown as Entry

const reply = (text: string, endsTurn = true): TranscriptEvent => ({
  kind: 'reply',
  text,
  endsTurn,
})
const call = (action: object) =>
  ({ kind: 'call', callId: 'c', tool: 'Tool', summary: '', input: {}, action }) as TranscriptEvent
const READ = call({ type: 'read', path: 'a.ts' })
const EDIT = call({ type: 'edit', files: [] })

/** A string is a message that the user typed. */
function titleAfter(...events: (string | TranscriptEvent)[]) {
  const facts = emptyFacts()
  for (const event of events) {
    const prompt = { kind: 'prompt', text: event, delivery: 'typed', imageCount: 0 }
    noteEvent(facts, ENTRY, (typeof event === 'string' ? prompt : event) as TranscriptEvent)
  }
  return transcriptTitle(facts)
}

const REQUEST = 'Round the uptime down to two decimals'

test('the first request names the session, and later ones do not', () => {
  expect(titleAfter('Fix the cart total', reply('Done.'), REQUEST)).toBe('Fix the cart total')
  expect(titleAfter('/review the last commit', REQUEST)).toBe('/review the last commit')
})

test.for(['hi', 'Moin!', '你好', '/setup'])('%s gives way to what is asked next', (opening) => {
  expect(titleAfter(opening, reply('Ready.'), 'Fix the cart total')).toBe('Fix the cart total')
  expect(titleAfter(opening, READ, reply('Ready.'), 'yes', REQUEST)).toBe(REQUEST)
})

test('a short request that led to edits was the work', () => {
  expect(titleAfter('fix tests', EDIT, reply('Done.'), REQUEST)).toBe('fix tests')
})

test('a bare command is told from its like by what came of it', () => {
  const begun = ['/commit', reply('Let me look.', false), READ]
  const done = [...begun, reply('## Committed `Keep the cart across tabs`'), 'ok', reply('Bye.')]

  expect(titleAfter(...begun, reply('Staging.', false))).toBe('/commit: Let me look.')
  expect(titleAfter('/commit --all', READ, reply('Done.'))).toBe('/commit --all: Done.')
  expect(titleAfter('/todos', reply('Open:\n\n| Task | Age |'))).toBe('/todos: Open')
  expect(titleAfter(...done)).toBe('/commit: Committed `Keep the cart across tabs`')
})

test('a session with no typed word is named by its answer', () => {
  expect(titleAfter(EDIT, reply('The flags are typed now.'), 'push')).toBe(
    'The flags are typed now.',
  )
})

test('a first line that only introduces is followed into what it introduces', () => {
  expect(titleAfter('Have a look at:\n\n## Pushes fail on an empty pack\n\nWhen…')).toBe(
    'Have a look at: Pushes fail on an empty pack',
  )
  expect(titleAfter('Two things.\nThe README names a flag that is gone.\nAnd more.')).toBe(
    'Two things. The README names a flag that is gone.',
  )
})

test('what was typed counts before what was pasted', () => {
  expect(titleAfter('```\nTypeError: x is undefined\n```\nWhy does the export crash?')).toBe(
    'Why does the export crash?',
  )
  expect(titleAfter('```\nTypeError: x is undefined\n```')).toBe('TypeError: x is undefined')
})

test('a session that starts on a prompt of Baton’s is named by the task in it', () => {
  const prompt = `Continue the work in ~/api. The session quoted below was cut off.\n\n## Task\nLatest request: "${REQUEST}"`

  expect(titleAfter(prompt)).toBe(REQUEST)
})
