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
  [
    '# Handoff — for the next agent\n\n## Done\nFixed the proxy of all agents.',
    'Fixed the proxy of all agents.',
  ],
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
