import { expect, test } from 'vitest'
import { read } from '../../../../test/support/read-handoff'

const stepsIn = (text: string) => read(`# Handoff\n\n${text}\n`).nextSteps.map((step) => step.text)

test.each([
  [
    '## Next steps (later, not urgent)\n- Dark mode\n\n## Immediate next step\n- Fix login',
    ['Fix login', 'Dark mode'],
  ],
  ['## Next steps (long term)\n- Dark mode\n\n## TODO\n- Fix login', ['Fix login', 'Dark mode']],
  ['Tests pass. The next step is to wire the importer.', ['wire the importer.']],
  ['## Lage\nDer nächste Schritt ist der Import.', ['der Import.']],
  ['## Next session\n### Priority tasks\n- [ ] Mail', ['Mail']],
  ['## Done\n- Push\n\n## Start here (superseded by the plan above)\n- Pull', []],
  ['## Empfohlene nächste Ausbauschritte\n- Daten', ['Daten']],
  ['## Recommended next areas\n- Voice input', ['Voice input']],
  ['## Next\nBoth are small.\n\n### Login\n\n### Logout', ['Login', 'Logout']],
  ['## Next steps / Future work\n- Search\n\n## TODO\n- Logs', ['Search']],
  [
    '## Open issues\nIt crashes.\n\n### Next steps when it crashes\n1. Read the log',
    ['Read the log'],
  ],
  [
    '## Status and next step\n- All merged\n- Still to do in production: test it',
    ['Still to do in production: test it'],
  ],
  ['The next release is in May. The first step is done.', []],
])('the next steps of %j', (text, steps) => {
  expect(stepsIn(text)).toEqual(steps)
})

test.each([
  ['# Handoff\n\nFor the full context, read `docs/plan.md`.', null],
  ['# Handoff — 2026-06-30 (Tax audit — engine and app)', 'Tax audit — engine and app'],
  [
    '# Night Ferry — Handoff\n\nA timetable for the winter sailings.',
    'A timetable for the winter sailings.',
  ],
  [
    '# Handoff\n\n**Project:** Ferry, a timetable for winter sailings',
    'Ferry, a timetable for winter sailings',
  ],
  ['# Handoff — for the next agent\n\n## Done\nFixed the proxy of all agents.', null],
  ['# Weekly Reports Intranet Handoff\n\n## Done\n- Login', 'Weekly Reports Intranet'],
  ['# Handoff\n\n## Scope\nThis handoff covers the importer.', 'This handoff covers the importer.'],
  ['# Import of the winter timetable\n\n## Done\n- Tides', 'Import of the winter timetable'],
])('the goal of %j', (text, goal) => {
  expect(read(`${text}\n`, '/code/night-ferry/HANDOFF.md').goal).toBe(goal)
})

test('a date in a field under the title needs no known label', () => {
  expect(read('# Handoff\n\n**Left by:** an agent, late on 2026-04-05\n').writtenAt).toMatch(
    /^2026-04-05/,
  )
})

test.each([
  ['## Loose planks\n- [ ] Nail the deck', ['Nail the deck']],
  ['## Launch (not done yet)\n1. Buy a domain\n2. Deploy', ['Buy a domain', 'Deploy']],
  ['## Loose planks\n- [ ] Nail the deck\n\n## TODO\n- Paint', ['Paint']],
  ['## Out of scope\n1. Night sailings', []],
  ['## Roadmap\n- [ ] Night sailings', []],
  ['## Not done\n- Night sailings', []],
  ['## Para abrir la próxima sesión\n1. Probar las mareas', ['Probar las mareas']],
  ['## Trivia for the next session\n- The gauge is old', []],
  ['## 待优化功能\n- 潮汐', ['潮汐']],
  ['## 待确认\n- 潮汐', []],
  ['## TODO\n- P0 — Paint\n- P1 (later) Sand', ['P0 — Paint', 'P1 (later) Sand']],
  ['## What needs work\n- Paint', ['Paint']],
  ['## Open follow-ups for the crew\n- Paint', ['Paint']],
  ['## Versions\n- v2 drew maps. The next step is to scale them.\n\n## TODO\n- Paint', ['Paint']],
])('with no plain heading for them, the next steps of %j', (text, steps) => {
  expect(stepsIn(text)).toEqual(steps)
})

const SENTENCE = 'The timetable shows every winter sailing of the night ferry.'

test.each([
  [
    'an overview, not a closing recap',
    `## Overview\n${SENTENCE}\n## Next\n- Sail\n## Summary\nWe painted.`,
    SENTENCE,
  ],
  ['a closing recap, if it is all', `## Next\n- Sail\n## Summary\n${SENTENCE}`, SENTENCE],
  [
    'an overview below a field for the next step',
    `**Next phase:** tides\n\n## Overview\n${SENTENCE}`,
    SENTENCE,
  ],
  ["a log entry's topic", '## 2026-04-17 — Tide import\n- Parsed the sheet', 'Tide import'],
  ['no lead of a first section on an unknown topic', `## Mikä tämä on\n${SENTENCE}`, null],
  ['no lead of a later section', `## Stack\n- React\n## Mikä tämä on\n${SENTENCE}`, null],
  ['no remark below a list', '## Done\n- Tides\n\nPush all of this in the morning.', null],
  ['no reading list', `Katso ensin \`plan.md\` ja sitten \`tides.md\`.\n\n${SENTENCE}`, SENTENCE],
  ['no list of files', '## Screenshots (in project root)\n- A view of the winter sailings', null],
  ['no path', '## Project path\n`/code/night-ferry/apps/web`', null],
  [
    'no housekeeping',
    '## Overview\n- Stack: React\n## Scope and cleanup\nTwo drafts were left out.',
    null,
  ],
  ['no field that reports the work', '**Accomplished:** rewrote the tide importer', null],
])('the goal is %s', (_, text, goal) => {
  expect(read(`# Handoff\n\n${text}\n`).goal).toBe(goal)
})

test.each([
  ['## State\n### Last commit: `3fa91c2` — tides\n### Branch: tides', 'tides', '3fa91c2'],
  ['## State\n- New repository, branch main, nothing pushed', 'main', null],
  ['We looked at `fix/winter-fares` today.', null, null],
  ['## State\n### Fares (branch: `fares`)\nHalf done.', 'fares', null],
  ['## Checkout\n`/code/ferry` on branch `fares`.', 'fares', null],
  ['## Checkout\nDelete branch `fares` afterwards.', null, null],
  ['## Production\n- Master HEAD: `3fa91c2`', null, '3fa91c2'],
  ['## Web\nHEAD is `3fa91c2`.\n## Server\nHEAD is `77aa001`.', null, null],
])('%j names branch %s and commit %s outside a field', (text, branch, commit) => {
  expect(read(`# Handoff\n\n${text}\n`)).toMatchObject({ branch, commit })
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

test.each([
  [
    'no topics of the finished work',
    '## Done\n### 1. Tide import\n- a\n### 2. Winter fares\n- b',
    null,
  ],
  ['no paragraph on the finished work', `## Done\n${SENTENCE}`, null],
  ['no item of the finished work', '## Done\n- Raised the timeout of the tide importer', null],
  ['no later item of the state', '## State\n- All quiet\n- The cache holds two days now', null],
  ['no status heading', `## Status: tides imported, fares open\n${SENTENCE}`, null],
  ['no status field', `**Status:** ${SENTENCE}`, null],
  ['no reading of the state', `## State\n- Server: up and running since noon\n- ${SENTENCE}`, null],
  ['no state of one part', '## State\n### Server\n- It has been up since noon', null],
  [
    "one topic's goal, if it is all",
    '## Stack\n- React\n## Tides\n**Goal:** import them',
    'import them',
  ],
  [
    'no steps under a summary',
    `## TL;DR — how to resume\n1. Install it\n## Overview\n${SENTENCE}`,
    SENTENCE,
  ],
  ['no dateline', 'Written late at night, at the very end of the crossing on 2026-04-17.', null],
  ['no placeholder in a table', '## Summary\n- `<fact>` — `<source>`', null],
])('with none stated, the goal is %s', (_, text, goal) => {
  expect(read(`# Handoff\n\n${text}\n`).goal).toBe(goal)
})

test.each([
  ['Sea Otter — Handoff', 'Sea Otter is a timetable for the winter sailings.'],
  ['Saukko — Handoff', 'Saukko näyttää yölautan kaikki talven vuorot yhdellä selkeällä sivulla.'],
  ['Handoff: Winter Timetable Suite', 'The project is a timetable for the winter sailings.'],
  ['Handoff: Night Ferry Site', 'Night Ferry is a timetable for the winter sailings.'],
  ['Handoff: Orari invernali', "Il progetto e' un orario per le traversate invernali."],
])('a description tells more than the title %j', (title, description) => {
  const text = `# ${title}\n## Stack\n- React\n## Built\n${description}\n`

  expect(read(text, '/code/night-ferry/HANDOFF.md').goal).toBe(description)
})

test.each([
  ['## Next time, read\n1. Open `a.md`\n2. Open `b.md`\n## Next session\n1. Paint', 'Paint'],
  ['## Next session\n1. Update `a.md`\n2. Update `b.md`', 'Update `a.md`'],
  ['## "Next stop" showed the wrong pier\nIt is mended.\n## Loose ends\n- Paint', 'Paint'],
  ['## TL;DR — how to resume\n1. Paint', 'Paint'],
  ['## Known gaps and open items\n- Paint', 'Paint'],
  ['## Open improvements\n- Paint', 'Paint'],
  ['The suite is green now.\n## TODO\n- Paint', 'Paint'],
  ['## المتبقّي\n- Paint', 'Paint'],
])('the first step of %j', (text, step) => {
  expect(stepsIn(text)[0]).toBe(step)
})

test.each([
  'Written late at night, at the very end of the crossing on 2026-04-17.',
  '## Verified on deck (2026-04-17)\n- Tides',
])('%j dates the file', (text) => {
  expect(read(`# Handoff\n\n${text}\n`).writtenAt).toMatch(/^2026-04-17/)
})

test.each([
  '**Repo:** https://example.com/ferry.git (main)',
  '## Checkout\nBranch in use:\n\n```text\nmain\n```',
])('%j names the branch', (text) => {
  expect(read(`# Handoff\n\n${text}\n`).branch).toBe('main')
})

test.each([
  ['# Handoff — Night Ferry Online', null],
  ['# A. B. Marine / Ferry — Handoff (2026-04-17)', null],
  ['# Blue Otter — Handoff (2026-04-17)', null],
  ['# Next session: where to begin', null],
  ['# Handoff — delete when merged', null],
  ['# Handoff — things a fresh session should know', null],
  ['# Handoff — our one entry point', null],
  ['# Хэндофф для новой сессии (2026-04-17)', null],
  ['# Next session: Winter fares\n## Stack\n- Go', 'Winter fares'],
  ['# Handoff\n## Summary\n### Tides\n- Parsed the sheet\n### Fares\n- Rounded', null],
  ['# Handoff\n## Next\n- Sail\n## Summary\nIt all works now!\n\n- Nine tests pass', null],
  ['# Handoff\n## Stack\n- Go\n## Report\n**Objective:** write the handoff', null],
  [
    '# Winter Fares Rework — Handoff\n## Next\n- Sail\n## Crew\n**User goal:** halve the fares',
    'halve the fares',
  ],
  [
    `# Prompt per la nuova sessione\n\nIncolla tutto quanto segue qui sotto.\n\n${SENTENCE}`,
    SENTENCE,
  ],
])('titles and recaps are weak evidence: the goal of %j is %j', (text, goal) => {
  expect(read(`${text}\n`, '/code/night-ferry/docs/NEXT.md').goal).toBe(goal)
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

test.each([
  ['## Rigging (as of 2026-04-17)\n- Taut', '2026-04-17'],
  ['## The storm (2026-04-02)\n- A mast broke', undefined],
])('a later section dates the file only if it speaks of now: %j', (sections, day) => {
  expect(read(`# Handoff\n## Stack\n- Go\n${sections}\n`).writtenAt?.slice(0, 10)).toBe(day)
})

test('a title that ends in "& Handoff" loses all of that', () => {
  expect(read('# Ferry timetable import log & Handoff\n').goal).toBe('Ferry timetable import log')
})

test('a section on this session gives the date, however late it comes', () => {
  const text = '# Handoff\n## Stack\n- Go\n## Repairs in this session (2026-04-17)\n- Deck\n'

  expect(read(text).writtenAt).toMatch(/^2026-04-17/)
})

test.each([
  [
    '# Resuming\nType this prompt into a new chat.\n## Usual\n```\nFuel the ferry. Then sail.\n```',
    ['Fuel the ferry. Then sail.'],
  ],
  ['# Resuming\nType this prompt into a new chat.\n## Usual\n```\nmake sail\n```', []],
  ['# Prompt editor\nIt has a preview.\n## Sample\n```\nFuel the ferry. Then sail.\n```', []],
])('a file that is wholly a prompt has it as its step: %j', (text, steps) => {
  expect(read(`${text}\n`).nextSteps.map((step) => step.text)).toEqual(steps)
})

test.each([
  ['## Next\n### Immediate tasks\n1. Paint\n### Short term\n1. Sand', 'Paint'],
  ['## Tides\nRemaining tide work: scale the chart.', 'scale the chart.'],
  ['## Not done\n### Maps\n- Draw\n### Deck (next priority)\n- Paint', 'Paint'],
  ['## Done\n- Tides\n### Left to do before the launch\n- Paint', 'Paint'],
  ['## Where we left off — next task\n1. Paint', 'Paint'],
  ['## What needs painting\n1. The deck', 'The deck'],
])('work to come is found inside other sections: %j', (text, step) => {
  expect(stepsIn(text)[0]).toBe(step)
})

test.each([
  ['## Done\n- All is pushed to `origin/main`', 'main', null],
  ['## Checks\n- Branch `feat/tides` is in sync', 'feat/tides', null],
  ['## Fork\nMerged `upstream/main` at `3fa91c2`.', null, null],
])('a remote in %j gives branch %s and commit %s', (text, branch, commit) => {
  expect(read(`# Handoff\n\n${text}\n`)).toMatchObject({ branch, commit })
})
