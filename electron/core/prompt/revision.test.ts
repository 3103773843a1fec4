import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import type { PromptPart } from '../../../shared/models/prompt'
import { revised, revisionsOf } from './revision'

test('any text comes back as it was typed', async () => {
  const lines = fc.array(fc.constantFrom('', 'a', 'b', 'c', 'd'), { minLength: 1, maxLength: 8 })
  const text = lines.map((some) => some.join('\n'))
  await fc.assert(
    fc.property(fc.array(text, { maxLength: 5 }), text, (texts, typed) => {
      const parts = texts.map((one, at) => ({ key: `part ${at}`, section: 'goal', text: one }))
      expect(revised(parts, revisionsOf(parts, typed, [], []), [])).toBe(typed)
    }),
    { numRuns: 2000 },
  )
})

const part = (key: string, text: string) => ({ key, section: key.split('-')[0]!, text })
const HEAD = part('state-h1', 'HEAD has not moved since the session ended.')
const UPLOAD = part('applied-f1', '- src/upload.js (uncommitted)')
const RETRY = part('applied-f2', '- src/retry.js (uncommitted)')
const REVERTED = part('lost-f1', '- src/upload.js (reverted)')

/** The prompt of the `later` parts, after the user typed over the `earlier` ones. */
const after = (
  earlier: PromptPart[],
  typed: string,
  later: PromptPart[],
  unticked: string[] = [],
) => revised(later, revisionsOf(earlier, typed, [], []), unticked)

test.each([
  ['- src/upload.js (uncommitted), check the retry', '- src/upload.js (reverted), check the retry'],
  ['- src/upload.js is fragile (uncommitted) mind', '- src/upload.js (reverted) is fragile mind'],
  ['- src/upload.js (half done)', '- src/upload.js (reverted) half done'],
  ['- Leave this js alone', '- src/upload.js (reverted) Leave this js alone'],
])('typing %j over a fact that then changes gives %j', (typed, expected) => {
  const prompt = after([HEAD, UPLOAD], `${HEAD.text}\n${typed}`, [HEAD, REVERTED])
  expect(prompt).toBe(`${HEAD.text}\n${expected}`)
})

test.each([
  [`${HEAD.text} Do not push.`, 'Do not push.'],
  ['HEAD must not change since the session ended.', 'must not change'],
  ['Do not push', 'Do not push'],
])('of %j only %j stays when the fact goes', (typed, own) => {
  expect(after([HEAD, UPLOAD], `${typed}\n${UPLOAD.text}`, [UPLOAD])).toBe(`${UPLOAD.text}\n${own}`)
})

test('an edited line is told from a deleted or a new one beside it', () => {
  const typed = `Read this first.\n${UPLOAD.text} careful`
  expect(after([RETRY, UPLOAD], typed, [RETRY, REVERTED])).toBe(
    `Read this first.\n${REVERTED.text} careful`,
  )
})

test('a line that the user moved stays live', () => {
  const typed = `${RETRY.text}\n${HEAD.text}\n${UPLOAD.text}`
  expect(after([UPLOAD, RETRY, HEAD], typed, [RETRY, HEAD, REVERTED])).toBe(
    `${RETRY.text}\n${HEAD.text}\n${REVERTED.text}`,
  )
})

test('an edit stays in place while its item is only renumbered or cut elsewhere', () => {
  const [cut, whole] = [
    part('next-t1', '2. "Ask Kim for…"'),
    part('next-t1', '1. "Ask Kim for a key"'),
  ]
  expect(after([cut], '2. "Ask for…"', [whole])).toBe('1. "Ask for…"')
})

test('the words on an unticked item wait for it, in whichever section it is by then', () => {
  const typed = revisionsOf([HEAD, UPLOAD], `${HEAD.text}\n${UPLOAD.text} careful`, [], [])
  expect(revised([HEAD], typed, [REVERTED.key])).toBe(HEAD.text)
  const kept = revisionsOf([HEAD], HEAD.text, typed, [REVERTED.key])
  expect(revised([REVERTED], kept, [])).toBe(`${REVERTED.text} careful`)
})

test('a revision that was stored without its generated text loses no word', () => {
  const stored = { key: 'old-f1', section: 'old', rewritten: ['- mine'], added: ['Also mine'] }
  expect(revised([UPLOAD, HEAD], [stored], [])).toBe(`- mine\nAlso mine\n${HEAD.text}`)
  expect(revised([HEAD], [stored], [])).toBe(`${HEAD.text}\n- mine\nAlso mine`)
})
