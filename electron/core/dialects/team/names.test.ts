import { expect, test } from 'vitest'
import { findPerson, splitAddress } from './address'
import { mergeIndex, parseIndex, withLines } from './index-file'
import { handleOf, idOf, slugOf } from './names'

const people = [
  { handle: 'bo', name: 'Bo Lindqvist', emails: [] },
  { handle: 'max', name: 'Sam', emails: [] },
  { handle: 'mlee', name: 'Max', emails: [] },
]

test.each([
  ['Fix: the *OAuth* flow!', 'fix-the-oauth-flow'],
  ['潮の表', 'handoff'],
  ['../../etc', 'etc'],
  ['a'.repeat(60), 'a'.repeat(50)],
])('the slug of %s', (topic, slug) => expect(slugOf(topic)).toBe(slug))

test.each([
  ['Ana Ruiz', 'ana'],
  [' JOSÉ  Gil', 'josé'],
  ['../a/b: c', 'ab'],
])('the author is the first word of %j, lowercased', (name, handle) => {
  expect(handleOf(name)).toBe(handle)
})

test('filed and flat handoffs have the same kind of id', () => {
  expect(['handoffs/2026-04/24-ana-x.md', 'handoffs/2026-04-24-ana-x.md'].map(idOf)).toEqual([
    '2026-04-24-ana-x',
    '2026-04-24-ana-x',
  ])
  expect(['handoffs/index.md', 'handoffs/2026-04/24-x/../../../a.md'].map(idOf)).toEqual([
    null,
    null,
  ])
})

test('names match without case, and a display name wins over a handle', () => {
  expect(
    ['BO', '@bo', 'bo lindqvist', 'max', 'Lindqvist'].map(
      (name) => findPerson(people, name)?.handle,
    ),
  ).toEqual(['bo', 'bo', 'bo', 'mlee', undefined])
})

test.each([
  ['Tides to bo', 'Tides', 'bo', null],
  ['Tides for Bo Lindqvist to pick up', 'Tides', 'bo', null],
  ['Move to Postgres for Sam', 'Move to Postgres', 'max', null],
  ['Tides to self', 'Tides', null, null],
  ['Add retries to the upload queue', 'Add retries to the upload queue', null, null],
  ['Fix the tides to zed', 'Fix the tides', null, 'zed'],
  ['Tides for zed to pick up', 'Tides', null, 'zed'],
  ['Migrate to Postgres', 'Migrate to Postgres', null, 'Postgres'],
  ['More tests for billing', 'More tests for billing', null, 'billing'],
])('splits "%s"', (text, topic, handle, unknown) => {
  const address = splitAddress(text, people)

  expect([address.topic, address.recipient?.handle ?? null, address.unknown]).toEqual([
    topic,
    handle,
    unknown,
  ])
})

test.each([
  ['- **2026-04-24** — ana: Tides (v2) (handoff to bo, cy)\r', 'Tides (v2)', ['bo', 'cy']],
  ['-\u00a0**2026-04-24**\u00a0— ana: Tides (handoff\u00a0to\u00a0bo)', 'Tides', ['bo']],
  ['- **2026-04-24** — ana: Tides (to: bo)', 'Tides', ['bo']],
  ['- 2026-04-24 - ana: Tides — handoff to Bo Lindqvist', 'Tides', ['Bo Lindqvist']],
  ['- **2026-04-24** — ana: A handoff to bo (handoff)', 'A handoff to bo', []],
])('reads the index line %j', (line, topic, recipients) => {
  expect(parseIndex(`# Handoffs\n\n${line}\n`)).toEqual([
    { date: '2026-04-24', author: 'ana', topic, recipients },
  ])
})

const entry = (topic: string) => `- **2026-04-24** — ana: ${topic} (handoff)`

test.each([
  ['', `# Handoffs\n\n${entry('new')}\n`],
  ['# Handoffs', `# Handoffs\n\n${entry('new')}\n`],
  [
    `# Handoffs\r\n\r\n${entry('old')}\r\n`,
    `# Handoffs\r\n\r\n${entry('new')}\r\n${entry('old')}\r\n`,
  ],
  [`# Handoffs\n${entry('old')}\n\n`, `# Handoffs\n${entry('new')}\n${entry('old')}\n\n`],
])('an entry goes on top of the index %j', (index, after) => {
  expect(withLines(index, [entry('new')])).toBe(after)
})

test('two indexes merge by their new entries, and only by those', () => {
  const base = withLines('', [entry('old')])
  const [ours, theirs] = [withLines(base, [entry('a')]), withLines(base, [entry('b')])]

  expect(mergeIndex({ base, ours, theirs })).toBe(withLines(theirs, [entry('a')]))
  expect(mergeIndex({ base, ours, theirs: ours })).toBe(ours)
  expect(mergeIndex({ base, ours, theirs: ours }, true)).toBe(withLines(ours, [entry('a')]))
  expect(mergeIndex({ base, ours: withLines('', [entry('edited')]), theirs })).toBeNull()
})
