import { expect, test } from 'vitest'
import type { HandoffId } from '../../../shared/models/basics'
import type { Project, Thread } from '../../../shared/models/project'
import type { Session } from '../../../shared/models/session'
import type { InboxEntry } from '../../../shared/models/team-inbox'
import { NOTHING_KNOWN, trayModel, type TrayState } from './menu-model'

const SCANNED = { hasScanned: true, warningCount: 0, isArchiveFull: false }

function project(name: string, threads: Partial<Thread>[] = [{}], more: Partial<Project> = {}) {
  const path = `/code/${name}`
  const thread = { worktree: path, branch: 'main', nextStep: null, topic: null, waitingSince: null }
  return {
    path,
    label: name,
    isHot: true,
    isMissing: false,
    threads: threads.map((own) => ({ ...thread, ...own })),
    ...more,
  } as Project
}

function model(state: Partial<TrayState>) {
  const quiet = { progress: null, isDemo: false, problem: null, notice: null }
  return trayModel({ ...NOTHING_KNOWN, status: SCANNED, ...quiet, ...state })
}

const labels = (state: Partial<TrayState>) =>
  model(state).sections.flatMap((rows) => rows.map(({ label }) => label))

const promptRows = (...projects: Project[]) =>
  model({ projects })
    .sections.flat()
    .filter(({ action }) => action?.type === 'copy')

const promptLabels = (...projects: Project[]) => promptRows(...projects).map(({ label }) => label)

test('the rows of the last run stand in until the service answers, and say so', () => {
  const remembered = [{ label: 'api: Wire the queue', worktree: '/code/api', name: 'api' }]

  expect(model({ remembered, status: null }).sections[0].slice(1)).toEqual([
    { label: 'api: Wire the queue', action: { type: 'copy', worktree: '/code/api', name: 'api' } },
    { label: 'Updating…' },
  ])
  expect(labels({ remembered })).not.toContain('api: Wire the queue')
  expect(labels({ remembered, status: null, problem: 'Down' })).not.toContain('api: Wire the queue')
})

test('a hot project shows its next step, else its topic', () => {
  expect(
    promptLabels(
      project('api', [{ nextStep: 'Wire the queue', topic: 'Retries' }]),
      project('shop', [{ topic: 'Cart total', liveState: 'working' }]),
      project('old', [{}], { isMissing: true }),
      project('cold', [{}], { isHot: false }),
    ),
  ).toEqual(['api: Wire the queue', 'shop: Cart total (working)', 'old (folder missing)'])
})

test('when nothing is hot, the latest projects stand in', () => {
  const cold = [...'abcd'].map((name) => project(name, [{}], { isHot: false }))

  expect(promptLabels(...cold)).toEqual(['a', 'b', 'c'])
})

test('worktrees get a row each, named by branch where that tells them apart', () => {
  const rows = promptRows(
    project('api', [
      { worktree: '/code/api', branch: 'main' },
      { worktree: '/trees/fix', branch: null },
    ]),
  )

  expect(rows).toMatchObject([
    { label: 'api · main', action: { worktree: '/code/api' } },
    { label: 'api · fix', action: { worktree: '/trees/fix' } },
  ])
})

test('a project with many worktrees leaves room for the others', () => {
  const threads = Array.from({ length: 40 }, (_, index) => ({ branch: `b${index}` }))
  const shown = promptLabels(project('busy', threads), project('quiet'))

  expect(shown).toHaveLength(18)
  expect(shown.at(-1)).toBe('quiet')
})

test('hot projects beyond the first ten are in a submenu, unless they wait for the user', () => {
  const projects = Array.from({ length: 30 }, (_, at) =>
    project(`p${at}`, [{ nextStep: 'Go on', waitingSince: at === 20 ? NOW : null }]),
  )
  const [last, more] = model({ projects }).sections[0].slice(-2)

  expect(last.label).toBe('p20: Go on')
  expect(more).toMatchObject({ label: '19 more', submenu: { length: 19 } })
  expect(more.submenu?.[0]).toMatchObject({ label: 'p10: Go on', action: { type: 'copy' } })
})

test('"nothing yet" waits for the first scan, and gives way to a problem', () => {
  expect(labels({ status: null })).toContain('Looking for sessions…')
  expect(labels({})).toContain('No sessions or handoffs yet')
  expect(labels({ problem: 'The disk is full' })[0]).toBe('The disk is full')
})

test('a notice changes the icon and moves no prompt row', () => {
  const projects = [project('api')]
  const notice = { kind: 'copied', text: 'Resume prompt copied' } as const

  expect(model({ projects }).icon).toBe('normal')
  expect(model({ projects, notice }).icon).toBe('copied')
  expect(model({ projects, notice: { ...notice, kind: 'failed' } }).icon).toBe('attention')
  expect(labels({ projects, notice }).slice(0, 3)).toEqual([
    'Copy resume prompt',
    'api',
    '✓ Resume prompt copied',
  ])
})

test('only long work shows its progress, in steps of ten', () => {
  const at = (doneBytes: number, totalBytes: number) =>
    labels({ progress: { stage: 'indexing', doneBytes, totalBytes, doneFiles: 0, totalFiles: 1 } })

  expect(at(47e6, 100e6)).toContain('Indexing… 40%')
  expect(at(470, 1000)).toEqual(labels({}))
})

test('sample data is labelled, with a way back', () => {
  expect(model({ isDemo: true }).tooltip).toBe('Baton (demo)')
  expect(labels({ isDemo: true }).slice(0, 2)).toEqual(['Demo with sample data', 'Leave the demo'])
})

const NOW = new Date(2026, 11, 23, 15).toISOString()
const killed = (id: string, endedAt = new Date(2026, 11, 23, 14, 32)) =>
  ({
    id,
    project: '/code/api',
    ending: 'cut-off',
    endingLabel: 'Killed during npm test',
    endedAt: endedAt.toISOString(),
  }) as Session

test('sessions that need recovery come first, with project, cause and time', () => {
  const interrupted = [
    killed('a'),
    { ...killed('b', new Date(2026, 11, 22, 9)), endingLabel: 'API error' },
  ]
  const state = { projects: [project('api')], interrupted, now: NOW }

  expect(model(state).icon).toBe('attention')
  expect(labels(state).slice(0, 3)).toEqual([
    'Needs recovery',
    'Recover api: killed during npm test, 14:32',
    'Recover api: API error, yesterday',
  ])
})

test('many deaths and a restart leave room for the rest of the menu', () => {
  const interrupted = [...'abcdefgh'].map((id) => killed(id))

  expect(labels({ interrupted, rebootCount: 5, now: NOW }).slice(6, 8)).toEqual([
    '3 more…',
    'Reopen 5 sessions from before the restart…',
  ])
})

test('a row says what its live session does, and that its handoff has drifted', () => {
  const handoffId = 'h1' as HandoffId
  const projects = [project('api', [{ liveState: 'waiting', handoffId }]), project('shop')]

  expect(labels({ projects, drifted: [handoffId] }).slice(1, 3)).toEqual([
    'api (waiting, drifted)',
    'shop',
  ])
})

test('a long wait is marked with the time at which it began', () => {
  const waiting = (name: string, minute: number) =>
    project(name, [
      { liveState: 'waiting', waitingSince: new Date(2026, 11, 23, 14, minute).toISOString() },
    ])

  expect(labels({ projects: [waiting('api', 55), waiting('shop', 56)], now: NOW })).toEqual(
    expect.arrayContaining(['api (● waiting for you since 14:55)', 'shop (waiting)']),
  )
})

test('team handoffs get a row only while some wait or are unsent', () => {
  const entry = { topic: 'Tides\nand fares', author: 'Ana' } as InboxEntry
  const teamLabels = (state: Partial<TrayState>) =>
    model(state)
      .sections.flat()
      .map(({ label }) => label)
      .filter((label) => /For me|unsent/.test(label))

  expect(teamLabels({})).toEqual([])
  expect(teamLabels({ forMe: [entry] })).toEqual(['For me: Tides and fares, from Ana…'])
  expect(teamLabels({ forMe: [entry, entry], unsentCount: 1 })).toEqual([
    'For me: 2 handoffs…',
    '1 unsent handoff…',
  ])
})

test('news that no notification showed is a row that can be clicked', () => {
  const action = { type: 'open', to: { view: 'inbox' } } as const
  const { icon, sections } = model({ notice: { kind: 'news', text: 'A reply', action } })
  expect(sections.flat()).toContainEqual({ label: '● A reply', action })
  expect(icon).toBe('attention')
})
