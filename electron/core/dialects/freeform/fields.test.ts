import { expect, test } from 'vitest'
import { read, texts } from '../../../../test/support/read-handoff'
import {
  BRANCHES_AND_COMMITS,
  DATES,
  GOALS,
  NEXT_STEPS,
  SHORT_HANDOFF_PATH,
  titled,
} from '../../../../test/support/short-handoffs'

const under = (text: string) => read(titled(text), SHORT_HANDOFF_PATH)
const lines = (count: number) => '- Sailed\n'.repeat(count)
const days = (...numbers: number[]) =>
  numbers.map((day) => `## 2026-04-${day}\n${lines(5)}`).join('')
const PURPOSE = 'A timetable that tells islanders when the ferry sails.'

test.each(GOALS)('the goal of %j is %j', (text, goal) => {
  expect(under(text).goal).toBe(goal)
})

test.each(NEXT_STEPS)('the next steps of %j are %j', (text, steps) => {
  expect(texts(under(text).nextSteps)).toEqual(steps)
})

test.each(DATES)('the date of %j is %s', (text, day) => {
  expect(under(text).writtenAt?.slice(0, 10) ?? null).toBe(day)
})

test.each(BRANCHES_AND_COMMITS)('%j names branch %s and commit %s', (text, branch, commit) => {
  expect(under(text)).toMatchObject({ branch, commit })
})

test('steps that no heading announces come with a warning', () => {
  const guessed = read(
    '# Next session goals\n## Priority 1: tides\n- Add the table\n- Test it\n## Priority 2: fares\n- Round them',
  )

  expect(guessed.warnings).toEqual([
    'Line 3: these look like the next steps, but no heading says so.',
  ])
  expect(under('## TODO\n- Add the table').warnings).toEqual([])
})

test('a commit that nothing calls current is marked as a guess', () => {
  const log = under('## Git\n```\n$ git log --oneline\n3fa91c2 Parse\n77aa001 Sort\n```')

  expect(log).toMatchObject({ commit: '3fa91c2', isCommitUnlabelled: true })
  expect(under('All is pushed, and HEAD is `3fa91c2`.').isCommitUnlabelled).toBeUndefined()
})

test('a list of steps on one line of JSON is read whole', () => {
  const { nextSteps } = read('{"next_steps":["Fuel","Sail"]}', 'HANDOFF.json')

  expect(texts(nextSteps)).toEqual(['Fuel', 'Sail'])
})

test('listed steps that others outrank are work not done', () => {
  expect(under('## Maps\n### Next steps\n- Draw\n## Next steps\n- Tides')).toMatchObject({
    nextSteps: [{ text: 'Tides' }],
    notDone: [{ text: 'Draw' }],
  })
})

test('of thousands of ids, only the first are weighed', () => {
  const ids = Array.from({ length: 24_000 }, (_, at) => (0xa000000 + at).toString(16))
  const start = performance.now()

  under(ids.map((id, at) => `${id}${at % 8 === 7 ? '\n' : ' '}`).join(''))

  expect(performance.now() - start).toBeLessThan(3000)
})

test('a date in the title that can be read in two ways gives a warning', () => {
  expect(read('# Handoff 03/04/2026\n')).toMatchObject({
    writtenAt: null,
    warnings: [expect.stringContaining('03/04/2026')],
  })
})

test('what stands far below the newest entry of a log gives no field', () => {
  const old = '## Current state\n- Branch: old\n- HEAD: 3fa91c2\n## Next steps\n- Maps'

  expect(under(`${days(17, 16)}${lines(700)}${old}`)).toMatchObject({
    branch: null,
    commit: null,
    nextSteps: [],
  })
})

test('a label deep in a long section gives no step', () => {
  expect(under(`## Status\n${lines(700)}- Still open: maps`).nextSteps).toEqual([])
})

test('a log may put its dates after its topics', () => {
  const entries = [17, 16, 15, 14, 13].map(
    (day) => `## Repair of deck ${day} (2026-04-${day})\n- On branch \`deck-${day}\`\n`,
  )

  expect(under(entries.join(''))).toMatchObject({
    goal: 'Repair of deck 17',
    branch: 'deck-17',
    writtenAt: expect.stringMatching(/^2026-04-17/),
  })
})

test.each([
  ['Obiettivo', 'Cosa è stato fatto', 'Cosa resta da fare'],
  ['Mục tiêu', 'Đã làm', 'Còn lại'],
  ['מטרה', 'מה נעשה', 'הצעדים הבאים'],
  ['الهدف', 'ما تم', 'الخطوات التالية'],
])('reads headings such as %s', (goal, done, next) => {
  expect(under(`## ${goal}\nTides\n## ${done}\n- A\n## ${next}\n- B`)).toMatchObject({
    goal: 'Tides',
    done: [{ text: 'A' }],
    nextSteps: [{ text: 'B' }],
  })
})

test('a first section that states the date is the header, whatever it is called', () => {
  expect(under(`## Who was here\n- Date: 2026-04-17\n- Summary: ${PURPOSE}`)).toMatchObject({
    writtenAt: expect.stringMatching(/^2026-04-17/),
    goal: PURPOSE,
  })
})

test('a session with a name opens a log entry', () => {
  const entry = (name: string, date: string) => `## Session ${name} — ${date}\nBranch: ${name}\n`

  expect(
    read(`# Handoff\n${entry('otter', '2026-04-17')}${entry('heron', '2026-04-10')}`),
  ).toMatchObject({
    writtenAt: expect.stringMatching(/^2026-04-17/),
    branch: 'otter',
  })
})

test('text in a drawn box is read without its frame', () => {
  const inside = [
    'Date      : 2026-04-17',
    'Session # : 4',
    'Tide table : winter and spring',
    'Next step : fuel',
  ]
  const box = [
    `╔${'═'.repeat(40)}╗`,
    ...inside.map((line) => `║ ${line.padEnd(39)}║`),
    `╚${'═'.repeat(40)}╝`,
  ]

  expect(read(box.join('\n'))).toMatchObject({
    writtenAt: expect.stringMatching(/^2026-04-17/),
    goal: null,
    nextSteps: [{ text: 'fuel' }],
  })
})

test.each([
  ['2026-04-16 → 2026-04-17', '2026-04-17'],
  ['2026-03-31 ~ 04-02', '2026-04-02'],
  ['2026-04-16/17', '2026-04-17'],
  ['April 16–17, 2026', '2026-04-17'],
  ['2026-04-16 - 17 tests pass', '2026-04-16'],
  ['2026-04-16 → 2026-09-01', '2026-04-16'],
])('a file dated %j was written on %s', (dates, day) => {
  expect(read(`# Handoff\n\n**Date:** ${dates}\n`).writtenAt?.slice(0, 10)).toBe(day)
})

test.each([
  ['Laatst bijgewerkt', 'Doel', 'Volgende stappen'],
  ['Son güncelleme', 'Hedef', 'Sıradaki Adımlar'],
  ['Ostatnia aktualizacja', 'Cel', 'Następne kroki'],
  ['Aktualizováno', 'Cíl', 'Další kroky'],
  ['Senast uppdaterad', 'Syfte', 'Nästa steg'],
  ['Terakhir diperbarui', 'Tujuan', 'Langkah selanjutnya'],
  ['Оновлено', 'Мета', 'Наступні кроки'],
  ['Обновено', 'Цел', 'Следващи стъпки'],
])('reads the labels %s, %s and %s', (updated, goal, next) => {
  const text = `# Handoff\n## Stack\n- Go\n## ${goal}\nFerry times\n## ${next}\n- Sail\n\n${updated}: 2026-04-17\n`

  expect(read(text)).toMatchObject({
    goal: 'Ferry times',
    writtenAt: expect.stringMatching(/^2026-04-17/),
  })
  expect(read(text).nextSteps[0].text).toBe('Sail')
})
