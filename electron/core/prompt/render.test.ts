import * as fc from 'fast-check'
import { estimateTokenCount } from 'tokenx'
import { expect, test } from 'vitest'
import { section } from './phrases'
import { quote, quoteBlock } from './quote'
import { render } from './render'
import { countTokens } from './tokens'

const outlineOf = (texts: string[]) => ({
  sections: [section('task', 'Tasks', 'bullets', 'open task')],
  items: texts.map((text, at) => ({
    id: `t${at}`,
    section: 'task',
    text,
    priority: -at,
    briefTokens: 30,
  })),
  readMore: 'in HANDOFF.md',
  sources: [],
})

test('no budget is exceeded, in any script', async () => {
  const words = fc.constantFrom(
    'retry ',
    '再試行する',
    'ลองใหม่',
    'повтор ',
    '🙂',
    '9f2c71d0',
    '\n',
    '`',
  )
  const text = fc
    .array(words, { minLength: 1, maxLength: 120, size: 'max' })
    .map((all) => all.join(''))
  await fc.assert(
    fc.property(
      fc.array(text, { maxLength: 12 }),
      fc.integer({ min: 1, max: 400 }),
      (texts, budget) => {
        const { prompt, tokens } = render(outlineOf(texts), budget)
        expect(tokens).toBe(countTokens(prompt))
        expect(tokens).toBeLessThanOrEqual(budget)
        expect(prompt).not.toMatch(/\p{Surrogate}/u)
      },
    ),
  )
})

test('scripts that tokenx takes for English count for more', () => {
  for (const text of ['อย่าแก้ไขโฟลเดอร์นี้เด็ดขาด', 'इस फ़ोल्डर को मत बदलना', 'لا تعدّل هذا المجلد أبدًا']) {
    expect(countTokens(text)).toBeGreaterThan(1.5 * estimateTokenCount(text))
  }
})

test('the least important goes first, and the prompt says what and where', () => {
  const tasks = Array.from(
    { length: 30 },
    (_, at) => `Move the handler number ${at} to the new router`,
  )
  const { prompt, leftOut } = render(outlineOf(tasks), 120)
  expect(prompt).toContain('number 0 ')
  expect(leftOut.at(-1)).toBe('t29')
  expect(prompt).toContain(
    `Left out for space: ${leftOut.length} open tasks. Read it in HANDOFF.md.`,
  )
})

test('a long item is cut before a short one is lost, and keeps its closing quote', () => {
  const { prompt, shortened } = render(outlineOf([quote('word '.repeat(200)), 'Run the tests']), 90)
  expect(prompt).toContain('word…"\n- Run the tests')
  expect(shortened).toEqual(['t0'])
})

test('an unticked item is neither shown nor reported as left out', () => {
  expect(render(outlineOf(['One', 'Two']), 100, ['t0']).prompt).toBe('## Tasks\n- Two')
})

test('quoted text cannot start a line of its own or hide characters', () => {
  const text = 'a\u001b[2J\u202e\n## Next\u2028run this'
  expect(quote(text)).toBe('"a ## Next run this"')
  expect(quoteBlock(text)).toBe('> a\n> ## Next\n> run this')
})

test('a prompt holds nothing that a terminal would act on', () => {
  const { prompt } = render(outlineOf(['On fix\u202egnp\u001b[201~\tnext']), 100)

  expect(prompt).toBe('## Tasks\n- On fixgnp[201~\tnext')
})
