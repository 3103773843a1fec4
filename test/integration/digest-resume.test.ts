import { expect, test } from 'vitest'
import { entriesOf, H, open, outsideGit, pin, pinsOf } from '../support/digest'
import { type Desk, SOME_WORK } from '../support/writing'

const resume = (desk: Desk, path: string, folder = desk.repo.folder, session?: string) =>
  desk.call('digest.resume', { path, folder, session })
const validate = (desk: Desk) =>
  desk.call('validation.get', { target: { folder: desk.repo.folder } })

test('the index is listed newest first', async () => {
  const desk = await open()
  const lines = [3, 1, 7, 5, 2, 6, 4].map(
    (day) => `- 2026-01-0${day} 10:00 · ~/code/p${day} · main · Next: Step ${day}`,
  )
  desk.put({ [`${H}/index.md`]: lines.join('\n') })
  const { entries } = await desk.call('digest.list', {})
  expect(entries.map(({ nextStep }) => nextStep?.at(-1)).join('')).toBe('7654321')
  expect(entries[0]).toMatchObject({
    target: '~/code/p7',
    path: desk.at('code/p7/HANDOFF.md'),
    at: expect.stringContaining('2026-01-0'),
  })
})

test('resuming pins, and the session then overwrites that file unasked, whatever the pin says', async () => {
  const desk = await open()
  const { path } = await desk.write({ folder: desk.home, options: { slug: 'sort-the-receipts' } })
  const session = desk
    .session({ cwd: desk.plain })
    .prompt('Go on with the receipts')
    .flush().sessionId
  await resume(desk, path, desk.plain, session)
  expect(pinsOf(desk)[desk.plain].slug).toBe('sort-the-receipts')

  pin(desk, desk.plain, 'some-other-work')
  expect(await outsideGit(desk)).toMatchObject({ path, asked: [], written: true })
  expect(entriesOf(desk)).toHaveLength(1)
})

test("the resume prompt holds the Digest and the file's path, in 500 tokens", async () => {
  const desk = await open()
  const many = (what: string) =>
    Array.from({ length: 80 }, (_, at) => `${what} number ${at} of this long list`)
  const { path } = await desk.write({
    draft: { ...SOME_WORK, done: many('Finished thing'), decisions: many('Choice') },
  })
  const { prompt, tokens } = await desk.call('prompts.resume', {
    target: { folder: desk.repo.folder },
  })
  for (const part of [path, SOME_WORK.goal, 'Run `npm test`']) expect(prompt).toContain(part)
  expect(prompt).toContain('Left out')
  expect(tokens).toBeLessThanOrEqual(500)
})

test('a file in the old layout is resumed as a whole, and replaced as a digest', async () => {
  const desk = await open()
  const old =
    '# Handoff — 2026-01-05 10:00\n\n**HEAD:** 1234abc x\n\n## Goal\nOld goal\n\n## Status\n\n### DONE\n- A thing\n\n### PARTIAL\n- Half a thing\n\n## Next step\nRun `make`\n'
  desk.repo.write({ 'HANDOFF.md': old })
  const { briefing } = await resume(desk, desk.repo.path('HANDOFF.md'))
  expect(briefing).toEqual(expect.arrayContaining(['Stopped at: Half a thing', 'Next: Run `make`']))
  expect((await desk.preview()).agreements).toMatchObject([
    { question: expect.stringContaining('by hand') },
  ])
})

test('HEAD is compared, and committing the handoff itself is no drift', async () => {
  const desk = await open()
  const { path, text } = await desk.write()
  const changes = async () =>
    (await desk.call('validation.diff', { target: { file: path } })).files.map((file) => file.path)
  expect(await validate(desk)).toMatchObject({ status: 'current', base: { relation: 'same' } })
  await desk.repo.commit({}, 'Add the handoff')
  expect(await validate(desk)).toMatchObject({ status: 'current', base: { commitsSince: 0 } })
  expect(await changes()).toEqual([])

  await desk.repo.commit({ 'src/vat.ts': 'export {}\n' })
  expect(await validate(desk)).toMatchObject({ status: 'moved-on', base: { commitsSince: 1 } })
  expect(await changes()).toEqual(['src/vat.ts'])
  desk.repo.write({ 'HANDOFF.md': text.replace(/(?<=HEAD:\*\* )\w+/, 'abc1234') })
  expect((await validate(desk)).notes.join()).toContain('abc1234')
})

test('DONE items are demoted, touched PARTIAL ones flagged, and the briefing says so', async () => {
  const desk = await open()
  await desk.repo.commit({
    'src/gone.ts': 'export const a = 1\n',
    'src/old.ts': 'export const b = 2\n',
    'src/half.ts': 'export const c = 3\n',
  })
  const done = ['Added `src/gone.ts`', 'Tidied `src/old.ts`', 'Set `rate` in `src/tax.ts`']
  const { path } = await desk.write({
    draft: { ...SOME_WORK, done, partial: ['Refunds in `src/half.ts`'] },
  })
  await desk.repo.commit({}, 'Add the handoff')
  desk.repo.raw('mv', 'src/old.ts', 'src/new.ts')
  await desk.repo.commit({
    'src/gone.ts': null,
    'src/half.ts': 'export const c = 4\n',
    'src/tax.ts': 'export const rate = 0.19\nexport const other = 1\n',
  })

  const claims = (await validate(desk)).claims.filter(({ section }) =>
    ['done', 'partial'].includes(section),
  )
  expect(claims.map(({ verdict, reclassifiedAs }) => [verdict, reclassifiedAs])).toEqual([
    ['broken', 'notDone'],
    ['changed', 'partial'],
    ['holds', null],
    ['changed', null],
  ])
  expect((await resume(desk, path)).briefing).toEqual([
    'Stopped at: Refunds in `src/half.ts`',
    expect.stringMatching(/^Since then: .*1 commit/),
    expect.stringMatching(/^Reclassified: .*gone\.ts.* NOT DONE; .*old\.ts.* PARTIAL\.$/),
    'Next: Run `npm test`',
    'Retention: archive, 0 kept versions.',
  ])
})
