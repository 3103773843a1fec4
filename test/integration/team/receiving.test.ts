import { renameSync, rmSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { describeCheckout, describeTriage } from '../../../shared/format/team'
import { eventually } from '../../support/core'
import { tempTeam } from '../../support/team/members'
import { handoffFiles } from '../../support/team/remotes'

const ID = '2026-04-24-ana-tides'
const BRANCH = 'dev/ana/tides'

const repoState = (...rows: string[]) =>
  `## Repo State\n\n| Repo | Branch | PR | Base |\n|--|--|--|--|\n${rows.map((row) => `| ${row} |\n`).join('')}`

/** Bo, with a handoff from Ana about a branch that she has pushed. */
function handedOver(...rows: string[]) {
  const { member, remotes } = tempTeam()
  const [ana, bo] = [member('ana'), member('bo')]
  ana.ferry.git('checkout', '-qb', BRANCH)
  ana.ferry.push({ 'src/winter.ts': 'export function importWinter() {}\n' })
  const steps = '## Next Steps\n\n1. Call `importWinter` in `src/winter.ts`\n\n'
  const body = steps + repoState(...(rows.length > 0 ? rows : [`ferry | ${BRANCH} | — | main`]))
  bo.memory.write(handoffFiles([{ date: '2026-04-24', topic: 'Tides', body }]))
  const input = { workspace: bo.workspace, id: ID }
  return {
    ana,
    bo,
    remotes,
    plan: () => bo.call('team.planPickUp', input),
    pickUp: () => bo.call('team.pickUp', input),
  }
}

test('the inbox has what is open for me, with the last 14 days first', async () => {
  const bo = tempTeam().member('bo')
  bo.memory.write(
    handoffFiles([
      { date: '2026-04-24', topic: 'For Bob', to: 'bob' },
      { date: '2026-04-23', topic: 'Kept' },
      { date: '2026-04-22', topic: 'For two', to: 'cy, Bo Lindqvist' },
      { date: '2026-04-21', topic: 'From me', from: 'bo', to: 'ana' },
      { date: '2026-04-10', topic: 'Just in time' },
      { date: '2026-04-09', topic: 'Older' },
    ]),
  )
  await bo.triage('2026-04-23', 'read')

  expect((await bo.inbox()).map(({ topic, status }) => `${topic}: ${status}`)).toEqual([
    'For two: pending',
    'Just in time: pending',
    'Kept: read',
    'Older: pending',
  ])
  expect((await bo.inbox())[0]).toMatchObject({
    id: '2026-04-22-ana-for-two',
    path: path.join(bo.workspace, 'memory/handoffs/2026-04/22-ana-for-two.md'),
    author: 'Ana Ruiz',
    date: '2026-04-22',
  })
})

test('lines find flat, numbered and oddly named files, and one without a file is reported', async () => {
  const bo = tempTeam().member('bo')
  const file = (topic: string, to: string) => `# Handoff: ${topic}\n\n**From:** Ana Ruiz → ${to}\n`
  const line = (day: number, rest: string) => `- **2026-04-${day}** — ana: ${rest}\r\n`
  bo.memory.write({
    'handoffs/2026-04-23-ana-flat.md': file('Flat', 'Bo'),
    'handoffs/2026-04/22-ana-twin.md': file('First twin', 'Bo'),
    'handoffs/2026-04/22-ana-twin-2.md': file('Second twin', 'Cy'),
    'handoffs/2026-04/21-ana-chosen-slug.md': file('Chosen', 'Bo'),
    'handoffs/2026-04/20-ana-.md': file('潮の表', 'Bo'),
    'handoffs/index.md': [
      '\ufeff# Handoffs\r\n\r\n',
      line(23, 'Flat (to: bo)'),
      line(22, 'Twin (handoff to cy)'),
      line(22, 'Twin (handoff to bo)'),
      line(21, 'Something else (handoff to BO)'),
      line(20, '潮の表 (handoff to bo)'),
      line(19, 'Lost (handoff to bo)'),
    ].join(''),
  })

  const { entries, warnings } = await bo.call('team.inbox', { workspace: bo.workspace })

  expect(entries.map(({ topic }) => topic)).toEqual(['Flat', 'First twin', 'Chosen', '潮の表'])
  expect(warnings).toMatchObject([
    { message: 'No file for you matches the line of 2026-04-19 by ana.' },
  ])
})

test('triage is kept on this machine, with its note and date', async () => {
  const { bo } = handedOver()

  const [kept] = (await bo.triage(ID, 'read')).entries
  const [done] = (await bo.triage(ID, 'done', 'Shipped on Friday')).entries

  expect([describeTriage(kept!), kept?.readDate]).toEqual([
    '◐ Kept open: Tides from Ana Ruiz',
    '2026-04-24',
  ])
  expect(describeTriage(done!)).toBe('✓ Resolved: Tides from Ana Ruiz — Shipped on Friday')
  expect(await bo.inbox()).toEqual([])
  const again = await bo.restart().call('team.inbox', { workspace: bo.workspace, withDone: true })
  expect(again.entries).toMatchObject([{ status: 'done', note: 'Shipped on Friday' }])
  expect(bo.ferry.branch()).toBe('main')
  await expect(bo.triage('2026-04-24-nobody', 'done')).rejects.toThrow('No team handoff has an id')
})

test('pick-up shows its plan, checks out the branch, validates there and gives the prompt', async () => {
  const { bo, plan, pickUp } = handedOver(
    `ferry | ${BRANCH} | — | main`,
    'not-cloned | dev/ana/estuary | — | main',
  )

  expect((await plan()).map(describeCheckout)).toEqual([
    `→ ferry: check out ${BRANCH}, leaving main`,
  ])
  expect(bo.ferry.branch()).toBe('main')
  const { checkouts, validation, resume } = await pickUp()

  expect(checkouts.map(describeCheckout)).toEqual([
    `✓ ferry: on ${BRANCH}, created from origin/${BRANCH}`,
  ])
  expect(bo.ferry.git('rev-parse', '--abbrev-ref', '@{upstream}')).toBe(`origin/${BRANCH}`)
  expect(validation).toMatchObject({ worktree: bo.ferry.folder, counts: { broken: 0, changed: 0 } })
  expect(validation?.claims).toContainEqual(
    expect.objectContaining({ section: 'nextSteps', verdict: 'holds' }),
  )
  expect(resume.prompt).toMatch(/~\/code\/ferry[^]*importWinter/)
  expect(await bo.inbox()).toMatchObject([{ status: 'read' }])
})

test('a local branch moves forward, and is used as last fetched when offline', async () => {
  const { ana, bo, remotes, pickUp } = handedOver()
  await pickUp()
  ana.ferry.push({ 'later.ts': 'later' })

  expect((await pickUp()).checkouts[0]?.message).toBe(`on ${BRANCH}, brought up to date`)
  expect(bo.ferry.read('later.ts')).toBe('later')

  bo.ferry.git('checkout', '-q', 'main')
  renameSync(remotes.ferry.folder, `${remotes.ferry.folder}.away`)
  expect((await pickUp()).checkouts[0]?.message).toContain('as last fetched')
  expect(bo.ferry.branch()).toBe(BRANCH)
})

test.each(['src/tides.ts', 'untracked.txt'])(
  'a tree with a change to %s is not touched',
  async (file) => {
    const { bo, pickUp } = handedOver()
    bo.ferry.write({ [file]: 'mine' })

    const { checkouts, validation } = await pickUp()

    expect(checkouts).toMatchObject([
      { state: 'untouched', message: expect.stringContaining('1 uncommitted file') },
    ])
    expect([validation, bo.ferry.branch(), bo.ferry.read(file)]).toEqual([null, 'main', 'mine'])
    expect(bo.ferry.git('branch', '--all')).not.toContain(BRANCH)
  },
)

test('a merged branch leads to its base, and a missing one is explained', async () => {
  const { ana, bo, pickUp } = handedOver(
    `ferry | ${BRANCH} | #12 | main`,
    'egregore | never | — | develop',
  )
  ana.ferry.git('checkout', '-q', 'main')
  ana.ferry.git('merge', '-q', '--no-ff', '-m', 'Merge pull request #12', BRANCH)
  ana.ferry.git('push', '-q', 'origin', 'main', `:${BRANCH}`)

  expect((await pickUp()).checkouts.map(describeCheckout)).toEqual([
    '◐ ferry: PR #12 merged — on main, brought up to date',
    '◐ egregore: never is not on origin (merged, deleted or never pushed) — on develop',
  ])
  expect(bo.ferry.read('src/winter.ts')).toContain('importWinter')
})

test('a row can name neither an option nor a folder that is no sibling', async () => {
  const { bo, pickUp } = handedOver(
    'ferry | --orphan=x | — | main',
    `../code/ferry | ${BRANCH} | — | main`,
  )

  expect((await pickUp()).checkouts.map(describeCheckout)).toEqual([
    '✕ ferry: "--orphan=x" is not a branch name',
  ])
  expect(bo.ferry.branch()).toBe('main')
})

test('a team handoff is validated against the repository that it is about', async () => {
  const { bo } = handedOver()
  const file = path.join(bo.memory.folder, 'handoffs/2026-04/24-ana-tides.md')

  expect((await bo.call('validation.get', { target: { file } })).worktree).toBe(bo.ferry.folder)
})

test('validating a folder finds my team handoff about it, unless its own is newer', async () => {
  const { bo } = handedOver()
  const body = repoState('ferry | main | — | main')
  bo.memory.write(handoffFiles([{ date: '2026-04-25', topic: 'Not mine', to: 'cy', body }]))
  const validate = (folder: string) => bo.call('validation.get', { target: { folder } })
  const tides = { path: expect.stringContaining('24-ana-tides.md'), worktree: bo.ferry.folder }

  expect(await validate(bo.ferry.folder)).toMatchObject(tides)
  expect(await validate(bo.workspace)).toMatchObject(tides)
  expect(await validate(bo.memory.folder)).toMatchObject({ worktree: bo.ferry.folder })

  bo.ferry.write({ 'HANDOFF.md': '# Handoff — 2026-04-26 10:00\n\n## Next steps\n\n- Sail\n' })
  expect((await validate(bo.ferry.folder)).path).toBe(path.join(bo.ferry.folder, 'HANDOFF.md'))
})

test('the app fetches only once allowed, and tells of a new handoff once', async () => {
  const { member } = tempTeam()
  const [ana, bo] = [member('ana'), member('bo')]
  await ana.send('Tides to bo')
  await bo.call('team.join', { source: bo.workspace })
  bo.app.watch()

  expect(await bo.call('team.sync', { workspace: bo.workspace })).toEqual({
    hasFetched: false,
    problems: [],
  })
  expect(await bo.inbox()).toEqual([])

  await bo.allow('fetch')
  await eventually(async () => expect(await bo.app.found('timetable')).toHaveLength(1))
  expect(await bo.call('team.takeNews', {})).toMatchObject([{ id: ID }])
  expect(await bo.call('team.takeNews', {})).toEqual([])
})

test("a workspace among the user's projects is found, and its handoffs are in timeline and search", async () => {
  const { app, call, memory, workspace } = tempTeam().member('bo')
  const listed = async () => (await call('handoffs.list', {})).map(({ title }) => title)
  memory.write(
    handoffFiles([
      { date: '2026-04-24', topic: 'Tides' },
      { date: '2025-01-02', topic: 'Fares', to: 'cy' },
    ]),
  )
  expect(await call('teams.list', {})).toEqual([])

  await call('projects.add', { path: workspace })
  await call('projects.add', { path: memory.folder })
  await call('mirror.refresh', {})

  expect(await call('teams.list', {})).toMatchObject([{ workspace, name: 'Harbour' }])
  expect(await listed()).toEqual(['Handoff: Tides', 'Handoff: Fares'])
  expect(await app.search('fares')).toMatchObject([{ kind: 'handoff', project: workspace }])
  expect(JSON.stringify(await call('timeline.page', { project: workspace }))).toContain(
    'Handoff: Tides',
  )

  memory.write({ 'handoffs/2026-04/24-ana-tides.md': '# Handoff: Currents\n' })
  rmSync(path.join(memory.folder, 'handoffs/2025-01'), { recursive: true })
  await call('mirror.refresh', {})
  expect(await listed()).toEqual(['Handoff: Currents'])

  await call('projects.forget', { path: memory.folder })
  await call('team.leave', { workspace })
  await call('mirror.refresh', {})
  expect([await call('teams.list', {}), await listed()]).toEqual([[], []])
})
