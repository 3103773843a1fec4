import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, existsSync, openSync, rmSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import type { RolloutOptions, RolloutWriter } from '../../../electron/core/demo/rollout-writer'
import { SOON } from '../../support/agents'
import { batonJson } from '../../support/baton'
import { openCore } from '../../support/core'
import { type Files, tempRepo } from '../../support/repo'
import { installStandInAgent, installStandInTerminal } from '../../support/stand-ins'

async function atWork(files: Files = { 'a.ts': 'a\n' }, options: Partial<RolloutOptions> = {}) {
  const core = openCore()
  const repo = await tempRepo()
  await repo.commit(files)
  const session = core
    .rollout({ cwd: repo.folder, ...options })
    .prompt('Add retries to the uploader')
  async function recover() {
    session.flush()
    await core.scan()
    return core.call('recovery.get', { id: session.sessionId })
  }
  return { core, repo, session, recover }
}

const FILES = {
  'up.ts': 'start()\ntries = 1\nend()\n',
  'old.ts': 'old()\n',
  'from.ts': 'moved()\n',
}
const PATCH = `*** Update File: up.ts
@@
 start()
-tries = 1
+tries = 5
 end()
*** Add File: new.ts
+fresh()
*** Delete File: old.ts
*** Update File: from.ts
*** Move to: to.ts`
const PATHS = ['up.ts', 'new.ts', 'old.ts', 'to.ts']
const all = (verdict: string) => PATHS.map((file) => ({ path: file, verdict }))

test('each file of a patch gets its own verdict', async () => {
  const { repo, session, recover } = await atWork(FILES)
  session.patch(PATCH)
  repo.write({
    'up.ts': 'start()\ntries = 5\nend()\n',
    'new.ts': 'fresh()\n',
    'to.ts': 'moved()\n',
  })
  for (const file of ['old.ts', 'from.ts']) rmSync(repo.path(file))
  const recovery = await recover()
  expect(recovery).toMatchObject({ edits: all('uncommitted'), otherChanges: [] })
  expect(recovery.prompt).toContain('old.ts (deleted, uncommitted)')
  expect(recovery.prompt).toContain('to.ts (uncommitted, as a move from from.ts)')

  await repo.commit({}, { at: session.nowMs + 5000 })
  expect((await recover()).edits).toMatchObject(all('committed'))
})

test('a patch that was cut off never applied, and git can apply its files', async () => {
  const { core, repo, session, recover } = await atWork(FILES)
  session.patch(PATCH, null)
  const { ending, edits } = await recover()
  expect({ ending, edits }).toMatchObject({ ending: 'cut-off', edits: all('never-applied') })

  for (const { toolUseId, path: file } of edits.slice(0, 3)) {
    const { patch } = await core.call('recovery.patch', {
      id: session.sessionId,
      toolUseId,
      path: file,
    })
    execFileSync('git', ['apply'], { cwd: repo.folder, input: patch })
  }
  expect(existsSync(repo.path('old.ts'))).toBe(false)
  expect((await recover()).edits.slice(0, 3)).toMatchObject(all('uncommitted').slice(0, 3))
})

test('a file that the session made and deleted again is no work to redo', async () => {
  const { session, recover } = await atWork()
  session.patch('*** Add File: probe.ts\n+probe()').patch('*** Delete File: probe.ts')
  expect((await recover()).edits).toMatchObject([{ isSuperseded: true }, { isOnDisk: true }])
})

test('a command that went on in the background ends with the last wait for it', async () => {
  const { repo, session, recover } = await atWork()
  const output = (state: string, text: string) => `Chunk ID: a\nProcess ${state}\nOutput:\n${text}`
  const input = { cmd: 'npm test', workdir: repo.path('web') }
  session.tool('exec_command', input, output('running with session ID 7', ''))
  expect(await recover()).toMatchObject({ runningCommand: 'cd web && npm test', lastFailure: null })

  session.tool('write_stdin', { session_id: 7 }, output('exited with code 1', 'Error: no retry'))
  expect(await recover()).toMatchObject({
    runningCommand: null,
    lastFailure: { command: 'cd web && npm test' },
  })
})

test('open tasks and instructions are passed on, and withdrawn turns are not', async () => {
  const { session, recover } = await atWork()
  session.plan({ 'Add backoff': 'completed', 'Cap the delay': 'pending' })
  session.steer('Never touch the vendor folder.').answer('Backoff is in.')
  session.prompt('Rewrite it in Rust. Do not keep any TypeScript.').answer('Starting.')
  session.event('thread_rolled_back', { num_turns: 1 })
  const { prompt, openTasks, goal } = await recover()
  expect({ goal, openTasks }).toEqual({
    goal: 'Add retries to the uploader',
    openTasks: ['Cap the delay'],
  })
  expect(prompt).toContain('Never touch the vendor folder')
  expect(prompt).not.toMatch(/Rust|TypeScript/)
})

const failure = (code: string) => ({ error: { message: 'No.', codex_error_info: code } })
test.each<[string, (session: RolloutWriter) => unknown]>([
  ['cut-off', (session) => session.event('agent_message', { message: 'Looking.' })],
  ['stopped', (session) => session.event('turn_aborted', { reason: 'interrupted' })],
  ['usage-limit', (session) => session.event('task_complete', failure('usage_limit_exceeded'))],
  ['context-full', (session) => session.event('task_complete', failure('context_window_exceeded'))],
  ['unknown', (session) => session.event('task_complete')],
  ['finished', (session) => session.answer('Done.').event('task_started').event('task_complete')],
])('a rollout can end as %s', async (ending, play) => {
  const { session, recover } = await atWork()
  play(session)
  expect(await recover()).toMatchObject({ ending })
})

test.runIf(process.platform === 'linux')(
  'a session is live while Codex holds its file',
  async () => {
    const { core, session, recover } = await atWork(undefined, { startAtMs: Date.now() - 60_000 })
    expect(await recover()).toMatchObject({ ending: 'unknown' })

    const program = path.join(core.home, 'codex')
    symlinkSync('/bin/sh', program)
    const file = openSync(session.path, 'a')
    const holder = spawn(program, ['-c', 'read line'], { env: {}, stdio: ['pipe', file, 'ignore'] })
    closeSync(file)
    onTestFinished(() => void holder.kill('SIGKILL'))
    await once(holder, 'spawn')
    const listed = () => core.call('sessions.list', {})
    await expect.poll(listed, SOON).toMatchObject([{ ending: 'live', live: { state: 'working' } }])

    holder.kill('SIGKILL')
    await expect.poll(listed, SOON).toMatchObject([{ ending: 'cut-off', needsRecovery: true }])
  },
)

test('a terminal resumes it with Codex, in its folder and with its home', async () => {
  const { core, repo, session } = await atWork()
  const { sessionId } = session.tool('exec_command', { cmd: 'make' }, null).flush()
  const starts = installStandInAgent(core.home, 'codex')
  installStandInTerminal(core.home)
  await batonJson(core.home, ['open', sessionId], { env: { HOME: repo.folder } })

  const args = ['resume', sessionId, '--', expect.stringContaining('`make` was running')]
  await expect
    .poll(starts, SOON)
    .toEqual([{ cwd: repo.folder, configDir: core.places.agentDirs.codex, args }])
})

test.each(['claude', 'codex'] as const)('the other agent’s session can start %s', async (agent) => {
  const { core, repo, session } = await atWork()
  const claude = core
    .session({ cwd: repo.folder })
    .prompt('Add retries to the uploader')
    .reply('Done.')
    .endTurn()
  const { sessionId } = (agent === 'claude' ? session : claude).flush()
  const starts = installStandInAgent(core.home, agent)
  installStandInTerminal(core.home)
  await batonJson(core.home, ['open', sessionId, '--agent', agent])

  const args = ['--', expect.stringContaining('Add retries to the uploader')]
  await expect.poll(starts, SOON).toEqual([{ cwd: repo.folder, configDir: '', args }])
})
