import { utimesSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { listedThreads } from '../../electron/main/tray/prompt-rows'
import { DAY_MS, HOUR_MS } from '../../shared/time'
import { agentHome } from '../support/agents'
import { batonJson, runBaton } from '../support/baton'
import { connectMcp } from '../support/mcp'
import { tempRepo } from '../support/repo'

async function shop() {
  const agents = agentHome()
  const { home } = agents
  const repo = await tempRepo(path.join(home, 'shop'))
  await repo.commit({ 'src/tax.ts': 'export const rate = 0.19\n' })
  const cwd = repo.folder
  const input = JSON.stringify({ session_id: 'new', cwd, source: 'startup' })
  return {
    ...agents,
    repo,
    baton: (...args: string[]) => batonJson(home, args, { cwd }),
    hook: async () => (await runBaton(home, ['hook', 'SessionStart'], { input })).stdout,
    handoff(file: string, date: string, word: string, savedMs: number) {
      repo.write({
        [file]: `# Handoff\n\nDate: ${date}\n\n## Next steps\n- Do the ${word} thing\n`,
      })
      utimesSync(repo.path(file), new Date(savedMs), new Date(savedMs))
    },
  }
}

const dayOf = (daysAgo: number) =>
  new Date(Date.now() - daysAgo * DAY_MS).toISOString().slice(0, 10)

test.each([
  ['has a mistyped year', dayOf(-365), Date.now() - 5 * DAY_MS],
  ['was checked out a moment ago', dayOf(9), Date.now()],
])('every front end takes the newer handoff, although the older %s', async (_, date, savedMs) => {
  const { home, repo, baton, hook, handoff, openCore } = await shop()
  handoff('docs/handoff-old.md', date, 'old', savedMs)
  handoff('HANDOFF.md', dayOf(2), 'new', Date.now() - 2 * DAY_MS)
  repo.write({ 'src/tax.ts': 'export const rate = 0.2\n' })
  const current = repo.path('HANDOFF.md')

  async function expectWithoutIndex() {
    expect(await hook()).toMatch(/Do the new thing.*Uncommitted now: 1 file\./)
    expect((await baton('validate')).path).toBe(current)
  }
  await expectWithoutIndex()
  await baton('add', repo.folder)
  await expectWithoutIndex()

  expect((await baton('resume')).prompt).toMatch(/Uncommitted now: 1 file\.[^]*Do the new thing/)
  const mcp = await connectMcp(home, repo.folder)
  expect((await mcp.call('read_handoff')).path).toBe(current)
  expect((await mcp.call('generate_handoff')).next_action).toBe('Do the new thing')
  const core = openCore()
  const [{ thread }] = listedThreads(await core.call('projects.list', {}))
  expect(thread.nextStep).toBe('Do the new thing')
  expect(await core.call('projects.workingState', { worktree: repo.folder })).toMatchObject({
    uncommittedFiles: 1,
  })
})

test("every front end recovers the worktree's own session, although another's was lost later", async () => {
  const { home, repo, baton, hook, session, leaveKilled } = await shop()
  const linked = path.join(home, 'shop-other')
  repo.raw('worktree', 'add', '-b', 'other', linked)
  const startedAgo = (cwd: string, hours: number) =>
    session(cwd, { startAt: Date.now() - hours * HOUR_MS })
  const lost = startedAgo(repo.folder, 3).prompt('Round the taxes').bash('npm test')
  leaveKilled(lost)
  startedAgo(repo.folder, 2).prompt('What is a cent?').reply('A coin.').flush()
  leaveKilled(startedAgo(linked, 1).prompt('Restyle the cart').bash('npm run build'))

  expect(await hook()).toContain(`baton recover ${lost.sessionId}`)
  expect((await baton('recover')).sessionId).toBe(lost.sessionId)
  const mcp = await connectMcp(home, repo.folder)
  expect((await mcp.call('recover_session')).session_id).toBe(lost.sessionId)
})

test("every front end goes on from the branch's latest session in which something was asked", async () => {
  const { home, repo, baton, session, openCore } = await shop()
  const startedAgo = (hours: number, branch: string) =>
    session(repo.folder, { branch, startAt: Date.now() - hours * HOUR_MS })
  const own = startedAgo(3, 'main').prompt('Round the taxes').reply('Rounded.').flush()
  startedAgo(2, 'cart').prompt('Restyle the cart').reply('Restyled.').flush()
  startedAgo(1, 'main').prompt('What does git rerere do?').reply('It replays merges.').flush()

  expect((await baton('resume')).prompt).toContain('Round the taxes')
  expect((await baton('recover')).sessionId).toBe(own.sessionId)
  const mcp = await connectMcp(home, repo.folder)
  expect((await mcp.call('generate_handoff')).session_id).toBe(own.sessionId)
  const core = openCore()
  const { target } = await core.call('writing.draft', { folder: repo.folder })
  expect(target.session).toBe(own.sessionId)
  const [{ thread }] = listedThreads(await core.call('projects.list', {}))
  expect(thread.topic).toBe('Round the taxes')
})

test('a passing question does not take the place of a handoff', async () => {
  const { repo, baton, handoff, session } = await shop()
  handoff('HANDOFF.md', dayOf(2), 'new', Date.now() - 2 * DAY_MS)
  session(repo.folder).prompt('What does git rerere do?').reply('It replays merges.').flush()
  expect((await baton('resume')).prompt).toContain('Do the new thing')
})
