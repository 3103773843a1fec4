import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { openMirror } from '../../electron/core/db/open'
import type { Input } from '../../shared/contract'
import { DAY_MS, HOUR_MS } from '../../shared/time'
import { agentHome } from '../support/agents'
import { batonJson, runBaton } from '../support/baton'
import { digest } from '../support/e2e/work'
import { tempFolder } from '../support/folders'
import { tempRepo } from '../support/repo'

const REQUEST = 'Retry failed webhooks, with a longer pause each time'

function nowHome() {
  const agents = agentHome()
  const core = agents.openCore()
  const at = (name: string) => path.join(agents.home, name)
  return {
    ...agents,
    core,
    at,
    /** A session in the folder `name`. */
    begin: (name: string, hoursAgo = 1, branch = 'main') =>
      agents.session(at(name), { startAt: Date.now() - hoursAgo * HOUR_MS, branch }),
    async repo(name: string) {
      const repo = await tempRepo(at(name))
      await repo.commit({ 'README.md': name })
      return repo
    },
    async rows(input: Input<'projects.now'> = {}) {
      await core.call('mirror.refresh', {})
      return (await core.call('projects.now', input)).rows
    },
  }
}

describe('Now', () => {
  test('what needs the user comes first, each with its task and what it asks', async () => {
    const { begin, run, leaveKilled, rows, core } = nowHome()
    begin('idle', 1).prompt('Describe the product images').reply('Done.').exit().flush()
    run(begin('busy', 2).prompt('Move the queue to Redis').bash('npm test'))
    leaveKilled(begin('lost', 3).prompt(REQUEST).bash('npm test'))
    const asking = begin('asking', 4).prompt('Speed up the history page')
    run(asking.reply('I see two ways. Should I add an index?').endTurn(), 'idle')
    run(begin('barred', 5).prompt('Rebuild the index').bash('npm run reindex')).setStatus({
      status: 'waiting',
      waitingFor: 'permission prompt',
    })
    begin('old', 15 * 24)
      .prompt('Long ago')
      .reply('Done.')
      .exit()
      .flush()

    const shown = (await rows()).map((row) => [row.label, row.state, row.task, row.question])

    expect(shown).toEqual([
      ['asking', 'waiting', 'Speed up the history page', 'Should I add an index?'],
      ['barred', 'waiting', 'Rebuild the index', 'Allow npm run reindex?'],
      ['lost', 'needs-recovery', REQUEST, null],
      ['busy', 'working', 'Move the queue to Redis', null],
      ['idle', 'idle', 'Describe the product images', null],
    ])
    expect(await core.call('projects.now', { limit: 0 })).toMatchObject({
      rows: { length: 4 },
      moreCount: 1,
    })
    const projects = await core.call('projects.list', {})
    expect(projects.find(({ name }) => name === 'asking')?.threads).toMatchObject([
      { liveState: 'waiting', waitingSince: (await core.get(asking))?.endedAt },
    ])
  })

  test('the task is the one that the recovery prompt names, and follows the session', async () => {
    const { begin, rows, core } = nowHome()
    const session = begin('api').prompt(REQUEST).reply('Which?\n\n1. Double it\n2. Add a minute')
    async function expectTask(task: string, followUp: string | null) {
      session.endTurn().flush()
      expect(await rows()).toMatchObject([{ task, followUp }])
      const { goal } = await core.call('recovery.get', { id: session.sessionId })
      for (const said of [task, followUp ?? '']) expect(goal).toContain(said)
    }

    await expectTask(REQUEST, null)
    session.prompt('do 2').reply('Done.')
    await expectTask('Add a minute', 'do 2')
    session.prompt('now 1 and 2').reply('Done.')
    await expectTask('1. Double it 2. Add a minute', 'now 1 and 2')
    session.prompt('Now show each attempt on the delivery page of the dashboard').reply('Done.')
    session.endTurn().prompt('commit this').bash('git commit -m x', 'ok').reply('Committed.')
    await expectTask('Now show each attempt on the delivery page of the dashboard', 'commit this')
  })

  test('a task is read once, and leaves with its session', async () => {
    const { begin, rows, core, openCore } = nowHome()
    const session = begin('api').prompt(REQUEST).reply('Done.').exit().flush()
    await rows()
    await core.close()
    writeFileSync(session.path, `${JSON.stringify({ type: 'progress' })}\n`)
    const later = openCore()

    expect((await later.call('projects.now', {})).rows).toMatchObject([{ task: REQUEST }])

    await later.call('sessions.forget', { id: session.sessionId })
    await later.close()
    expect(readFileSync(later.places.mirrorPath).includes('longer pause')).toBe(false)
  })

  test('the command keeps the tasks that it read, although it also copies everything', async () => {
    const { begin, repo, home, core } = nowHome()
    await repo('api')
    begin('api', 5).prompt(REQUEST).reply('Done.').exit().flush()
    await batonJson(home, ['status'])

    const mirror = openMirror(core.places.mirrorPath)
    expect(mirror.column("SELECT json ->> 'task' FROM tasks")).toEqual([REQUEST])
    mirror.close()
  })

  test('a handoff gives the next step until a session comes after it', async () => {
    const { begin, repo, rows, core, at } = nowHome()
    await repo('api')
    begin('api', 30).prompt('Sign every webhook that we send').reply('Done.').exit().flush()
    const text = digest({ goal: 'Reliable delivery', next: 'Wire the queue' }, { hoursAgo: 20 })
    writeFileSync(at('api/HANDOFF.md'), text)
    const nextStep = async () => (await core.call('projects.list', { tasks: 'all' }))[0].nextStep

    expect(await rows()).toMatchObject([{ task: 'Wire the queue', taskSource: 'handoff' }])
    begin('api', 10).prompt('hi').reply('Hello!').exit().flush()
    expect(await rows()).toMatchObject([{ task: 'Wire the queue' }])
    expect(await nextStep()).toBe('Wire the queue')

    begin('api', 5).prompt(REQUEST).reply('Done.').exit().flush()
    expect(await rows()).toMatchObject([
      { task: REQUEST, taskSource: 'session', handoff: { title: 'Reliable delivery' } },
    ])
    expect(await nextStep()).toBe(REQUEST)
  })

  test('each branch has a row, with its own commits and pull request', async () => {
    const { begin, repo, rows, at } = nowHome()
    const api = await repo('api')
    api.raw('init', '--bare', at('remote.git'))
    api.raw('remote', 'add', 'origin', at('remote.git'))
    api.raw('push', 'origin', 'main')
    api.raw('branch', 'stale')
    api.raw('checkout', '-b', 'retry')
    await api.commit({ 'retry.ts': '1' })
    api.raw('checkout', 'main')
    writeFileSync(at('api/new.ts'), '')
    const url = 'https://git.invalid/api/pull/7'
    const retry = begin('api', 3, 'retry').prompt(REQUEST).reply('Done.')
    retry.raw({ type: 'pr-link', prNumber: 7, prUrl: url }).exit().flush()
    for (const [branch, hoursAgo] of Object.entries({ main: 2, deleted: 4, stale: 100 }))
      begin('api', hoursAgo, branch).prompt(`Do some work on ${branch}`).reply('Ok.').exit().flush()

    const withGit = await rows({ withGit: true })

    expect(withGit).toMatchObject([
      { branch: 'main', uncommittedFiles: 1, unpushedCommits: 0, pullRequest: null },
      { branch: 'retry', uncommittedFiles: null, unpushedCommits: 1, pullRequest: { url } },
    ])
    expect(await rows()).toEqual(
      withGit.map((row) => ({ ...row, uncommittedFiles: null, unpushedCommits: null })),
    )
  })

  test('with nothing recent the latest work stands in, and no secret is shown', async () => {
    const { home, session } = agentHome()
    const key = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`
    session(path.join(home, 'api'), { startAt: Date.now() - 40 * DAY_MS })
      .prompt(`Push the release tag with the token ${key}`)
      .reply('Pushed.')
      .exit()
      .flush()

    const [row] = await batonJson(home, ['status'])
    const { stdout } = await runBaton(home, ['status'])

    expect(row).toMatchObject({ label: 'api', state: 'idle', isRecent: false })
    expect(await batonJson(home, ['projects'])).toMatchObject([{ nextStep: row.task }])
    expect(stdout).toMatch(/^Earlier\n○ api .*\n {2}Push the release tag with the token /)
    expect(stdout + JSON.stringify(row)).not.toContain(key.slice(4, 16))
  })
})

test('a title of the user’s outlives appends, a rebuild and a move to another computer', async () => {
  const { begin, core, home } = nowHome()
  const session = begin('api').prompt(REQUEST).reply('Done.').flush()
  const title = async () => (await core.look(session)).title

  await runBaton(home, ['rename', session.sessionId.slice(0, 8), ' Webhook  retries\nand more'])
  expect(await title()).toBe('Webhook retries')
  session.title('Named by the agent').prompt('more').flush()
  expect(await title()).toBe('Webhook retries')
  await core.call('mirror.scan', { rebuild: true })
  expect(await title()).toBe('Webhook retries')

  const [folder, other] = [tempFolder(), nowHome().core]
  await core.call('archive.backUp', { folder })
  await other.call('archive.import', { folder })
  expect((await other.look(session)).title).toBe('Webhook retries')

  await core.call('sessions.rename', { id: session.sessionId, title: null })
  expect(await title()).toBe('Named by the agent')
})

test('a worktree that was removed before Baton saw it stays with its repository', async () => {
  const { begin, repo, core, at } = nowHome()
  const api = await repo('code/api')
  api.raw('worktree', 'add', '-b', 'unpruned', at('elsewhere/7'))
  api.raw('branch', 'retry')
  api.raw('pack-refs', '--all')
  const projectByFolder = {
    'code/api/.worktrees/2 main': 'code/api',
    'code/api.worktrees/fix main': 'code/api',
    'code/gone/.worktrees/ana/3 main': 'code/gone',
    'conductor/workspaces/api/kabul main': 'code/api',
    '.codex/worktrees/a1b2/api main': 'code/api',
    'elsewhere/7 main': 'code/api',
    'code/api-retry retry': 'code/api',
    // A name alone proves nothing, and nor does a branch.
    'code/api-docs main': 'code/api-docs',
    'code/shop retry': 'code/shop',
  }
  const sessions = Object.keys(projectByFolder).map((key) => {
    const [folder, branch] = key.split(' ')
    const session = begin(folder, 1, branch).prompt(REQUEST).reply('Done.').flush()
    rmSync(at(folder), { recursive: true })
    return session
  })
  rmSync(at('code/gone'), { recursive: true })
  begin('code/api').prompt(REQUEST).flush()

  const projects = []
  for (const session of sessions) projects.push((await core.look(session)).project)

  expect(projects).toEqual(Object.values(projectByFolder).map(at))
})
