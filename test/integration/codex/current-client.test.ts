import { spawn } from 'node:child_process'
import { appendFileSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import type { RolloutOptions, RolloutWriter } from '../../../electron/core/demo/rollout-writer'
import { SOON } from '../../support/agents'
import { batonJson, runBaton } from '../../support/baton'
import { openCore } from '../../support/core'
import { tempFolder } from '../../support/folders'
import { tempRepo } from '../../support/repo'
import { installStandInAgent, installStandInTerminal } from '../../support/stand-ins'

const HEADER = { history_mode: 'paginated', cli_version: '0.177.3' }
const SCRIPT_DONE = 'Script completed\nOutput:\n'
const addFile = (name: string) => `*** Begin Patch\n*** Add File: ${name}\n+one\n*** End Patch`

async function setUp() {
  const core = openCore()
  const repo = await tempRepo()
  await repo.commit({ 'a.ts': 'a\n' })
  const start = (options: Partial<RolloutOptions> = {}) =>
    core.rollout({ cwd: repo.folder, ...options, header: { ...HEADER, ...options.header } })
  async function scanned(session: RolloutWriter) {
    session.flush()
    expect((await core.scan()).warnings).toEqual([])
    return { id: session.sessionId }
  }
  return {
    core,
    repo,
    start,
    scanned,
    recover: async (session: RolloutWriter) => core.call('recovery.get', await scanned(session)),
    items: async (session: RolloutWriter) =>
      (await core.call('sessions.conversation', await scanned(session))).items,
    listed: () => core.call('sessions.list', {}),
  }
}

const item = (session: RolloutWriter, fields: object) =>
  session.event('item_completed', { item: { id: `exec-${session.nowMs}`, ...fields } })
const ran = (session: RolloutWriter, command: string, exit_code: number, output = '') =>
  item(session, {
    type: 'CommandExecution',
    command: ['/bin/bash', '-lc', command],
    exit_code,
    aggregated_output: output,
  })
const added = (session: RolloutWriter, file: string) =>
  item(session, {
    type: 'FileChange',
    status: 'completed',
    changes: { [file]: { type: 'add', content: 'one\n' } },
  })

/** A script, with the records that come between its call and its result. */
function script(session: RolloutWriter, input: string, meanwhile: () => unknown, output?: string) {
  const call_id = `call-${session.nowMs}`
  session.record('response_item', { type: 'custom_tool_call', name: 'exec', call_id, input })
  meanwhile()
  if (output) session.record('response_item', { type: 'custom_tool_call_output', call_id, output })
}

describe('a thread in several rollouts', () => {
  async function edited() {
    const world = await setUp()
    const first = world.start().prompt('Add a wishlist. Never change the schema.')
    const base = { ...first.command('ls', 'pecan').answer('Added.').end, isSameThread: true }
    first.prompt('Rewrite it in Rust').event('turn_aborted', { reason: 'interrupted' }).flush()
    const second = world.start({ base, startAtMs: first.nowMs }).prompt('Sort it').answer('Sorted.')
    const third = world.start({
      base: { ...second.flush().end, isSameThread: true },
      startAtMs: second.nowMs,
    })
    return { ...world, first, second, third: third.prompt('Now page it') }
  }

  test('is one conversation, without what was withdrawn', async () => {
    const { core, third, recover, items, listed } = await edited()

    const { prompt } = await recover(third)
    expect(prompt).toContain('Never change the schema')
    expect(prompt).not.toContain('Rust')
    expect(await listed()).toMatchObject([{ promptCount: 3, ending: 'cut-off' }])
    expect((await items(third))[1]).toMatchObject({ output: { text: 'pecan' } })
    expect(await core.search('wishlist')).toMatchObject([{ matchCount: 1 }])
  })

  test('is exported and put back whole', async () => {
    const { core, first, second, third, scanned, listed } = await edited()
    const request = await scanned(third)
    const paths = [first.path, second.path, third.path]
    const contents = paths.map((file) => readFileSync(file))
    for (const file of paths.slice(1)) rmSync(file)
    await core.scan()
    expect(await listed()).toMatchObject([{ promptCount: 3, source: 'archive' }])
    rmSync(first.path)

    expect(
      (await core.call('sessions.export', { ...request, folder: tempFolder() })).paths,
    ).toHaveLength(3)
    await core.call('sessions.restore', request)
    expect(paths.map((file) => readFileSync(file))).toEqual(contents)
  })

  test('finds the end of a base whose offsets have changed, and numbers damage by its own lines', async () => {
    const { core, first, third, listed } = await edited()
    writeFileSync(first.path, readFileSync(first.path, 'utf8').replace('codex-tui', 'x'))
    appendFileSync(third.flush().path, 'torn\n')

    expect((await core.scan()).warnings).toMatchObject([
      { message: expect.stringContaining('Line 5 ') },
    ])
    expect(await listed()).toMatchObject([{ promptCount: 3 }])
  })

  test('a fork has its parent’s turns, and says so when it cannot be resumed without them', async () => {
    const { core, start, recover } = await setUp()
    const parent = start().prompt('Add coupons. Do not add dependencies.').answer('Added.')
    const fork = start({ base: parent.end, startAtMs: parent.nowMs })
      .prompt('Try another way')
      .answer('Tried.')
    const request = { id: fork.flush().sessionId }
    const obstacle = async () => (await runBaton(core.home, ['open', request.id, '--print'])).stderr
    expect(await obstacle()).toContain(parent.sessionId)
    expect((await core.call('sessions.get', request)).warnings).toHaveLength(1)

    parent.flush()
    expect((await recover(fork.prompt('Go on').answer('Done.'))).prompt).toContain(
      'Do not add dependencies',
    )
    rmSync(parent.path)
    expect(await obstacle()).toContain('can be put back')
    expect((await core.call('sessions.restore', request)).paths).toEqual([parent.path])
    expect(await obstacle()).not.toContain('cannot be resumed')
  })
})

describe('what a script did', () => {
  test('is taken from its items, each once', async () => {
    const { repo, start, recover, listed } = await setUp()
    const session = start().prompt('Generate the files')
    const input = `await tools.apply_patch(${JSON.stringify(addFile('named.ts'))})
      await tools.exec_command({ cmd: './all.sh' }); await tools.exec_command({ cmd: 'ls' })
      await tools.apply_patch(patchFor(name))`
    script(
      session,
      input,
      () => {
        added(session, repo.path('named.ts'))
        ran(session, './all.sh', 3, 'FAIL quokka')
        ran(session, 'ls', 0)
        added(session, repo.path('computed.ts'))
      },
      SCRIPT_DONE,
    )
    repo.write({ 'named.ts': 'one\n', 'computed.ts': 'one\n' })

    expect(await recover(session)).toMatchObject({
      edits: ['named.ts', 'computed.ts'].map((file) => ({ path: file, verdict: 'uncommitted' })),
      lastFailure: { command: './all.sh' },
      otherChanges: [],
    })
    expect(await listed()).toMatchObject([{ editCount: 2, toolErrorCount: 1 }])
  })

  test('shows where it was cut off', async () => {
    const { repo, start, recover, listed } = await setUp()
    const session = start().prompt('Migrate')
    const input = `await tools.apply_patch(${JSON.stringify(addFile('m.ts'))})
      await tools.exec_command({ cmd: 'ls' }); await tools.exec_command({ cmd: 'sleep 25' })`
    script(session, input, () => ran(added(session, repo.path('m.ts')), 'ls', 0))

    expect(await recover(session)).toMatchObject({
      runningCommand: 'sleep 25',
      edits: [{ verdict: 'reverted' }],
    })
    expect((await listed())[0].endingLabel).toContain('during sleep 25')
  })

  test('a direct call is not repeated by its item, and a late item opens no turn', async () => {
    const { start, items, listed } = await setUp()
    const session = start().prompt('Go')
    session.record('response_item', {
      type: 'function_call',
      name: 'exec_command',
      call_id: 'c',
      arguments: '{"cmd":"ls"}',
    })
    item(session, { type: 'CommandExecution', id: 'c', command: ['ls'], exit_code: 0 })
    ran(session.answer('Done.'), 'sleep 6', -1)

    expect(await items(session)).toMatchObject([
      {},
      { summary: 'ls' },
      {},
      { summary: 'sleep 6', stop: 'cut-off' },
    ])
    expect(await listed()).toMatchObject([{ ending: 'finished' }])
  })
})

describe('the user’s words', () => {
  test('a goal is one prompt, however often it is updated', async () => {
    const { start, recover, listed } = await setUp()
    const goal = {
      objective: 'Port the shop. Never edit package.json.',
      status: 'active',
      createdAt: 1,
    }
    const session = start().event('thread_goal_updated', { goal }).event('task_started')
    session.event('thread_goal_updated', { goal: { ...goal, tokensUsed: 9 } })
    session.event('thread_goal_updated', {
      turnId: 't',
      goal: { ...goal, objective: 'The agent’s' },
    })

    expect((await recover(session)).goal).toContain('Port the shop')
    expect(await listed()).toMatchObject([{ title: goal.objective, promptCount: 1 }])
  })

  test('an answer is theirs, and its question is not', async () => {
    const { start, recover } = await setUp()
    const question = 'Delete the originals, or never touch them?'
    const session = start().prompt('Store the photos somewhere durable')
    session.tool(
      'request_user_input_async',
      { questions: [{ title: question }] },
      '{"accepted":true}',
    )
    const given = JSON.stringify([{ question, answer: 'Delete them later' }])
    session.steer(
      `<send_user_message_question_reply>\n${given}\n</send_user_message_question_reply>`,
    )

    const { goal, instructions, prompt } = await recover(session)
    expect({ goal, instructions }).toEqual({
      goal: 'Store the photos somewhere durable',
      instructions: [],
    })
    expect(prompt).toContain('Delete them later')
  })

  test('an app’s context and an automation’s message are notices', async () => {
    const { core, start, items } = await setUp()
    const session = start()
      .prompt('# Files mentioned:\n\nkiln.png\n\n## My request:\nPlot it')
      .answer('Done.')
    const content = [{ text: 'Never change the walnut' }]
    const internal_chat_message_metadata_passthrough = { content_item_kinds: ['user.timer'] }
    session.record('response_item', {
      type: 'message',
      role: 'user',
      content,
      internal_chat_message_metadata_passthrough,
    })
    item(session, { type: 'UserMessage', content }).prompt('<heartbeat>Look</heartbeat>')

    const context = { kind: 'notice', topic: 'context' }
    expect(await items(session)).toMatchObject([
      context,
      { body: { text: 'Plot it' } },
      {},
      context,
      context,
    ])
    expect(await core.found('walnut')).toEqual([session.sessionId])
  })

  test('a plan that waits is passed on', async () => {
    const { start, recover } = await setUp()
    const session = start().prompt('Plan refunds')
    item(session, { type: 'Plan', text: '# Refunds\n\n1. Add a refunds table\n' }).answer(
      'Here it is.',
    )

    expect((await recover(session)).prompt).toContain('Add a refunds table')
  })
})

describe('endings', () => {
  test('a message in mid-turn does not end the turn', async () => {
    const { start, recover } = await setUp()
    const marks = { phase: 'final_answer', delivery: 'async' }
    const session = item(start().prompt('Go'), {
      type: 'AgentMessage',
      content: [{ text: 'Heads up' }],
      ...marks,
    })

    expect(await recover(session)).toMatchObject({ ending: 'cut-off' })
  })

  test('a usage limit has its reset time, and outlasts a shell escape', async () => {
    const { start, scanned, listed } = await setUp()
    const primary = { used_percent: 100, resets_at: Math.round(Date.now() / 1000) + 7200 }
    const session = start().prompt('Go').event('token_count', { rate_limits: { primary } })
    session.event('task_complete', {
      error: { message: 'No.', codex_error_info: 'usage_limit_exceeded' },
    })
    session.event('task_started').message('user', '<user_shell_command>ls</user_shell_command>')
    await scanned(session.event('task_complete'))

    expect(await listed()).toMatchObject([
      {
        ending: 'usage-limit',
        needsRecovery: true,
        endingLabel: expect.stringContaining('resets'),
      },
    ])
  })

  function leaveLock(codexDir: string, session: RolloutWriter, atMs = session.nowMs - 60_000) {
    const lock = path.join(codexDir, 'thread-writer-locks', `${session.sessionId}.lock`)
    mkdirSync(path.dirname(lock), { recursive: true })
    writeFileSync(lock, '')
    utimesSync(lock, atMs / 1000, atMs / 1000)
    return lock
  }

  test('a lock that was left behind tells of a kill, also once it is swept', async () => {
    const { core, repo, start, scanned, listed } = await setUp()
    const session = start().prompt('Go').patch('*** Add File: b.ts\n+b').answer('Done.')
    repo.write({ 'b.ts': 'b\n' })
    const lock = leaveLock(core.places.agentDirs.codex, session)
    await scanned(session)
    expect(await listed()).toMatchObject([{ ending: 'killed-idle', needsRecovery: true }])

    rmSync(lock)
    expect(await listed()).toMatchObject([{ ending: 'killed-idle' }])
  })

  test.runIf(process.platform === 'linux')(
    'a held lock is live, and the daemon’s can be joined',
    async () => {
      const { core, start, scanned, listed } = await setUp()
      const codexDir = core.places.agentDirs.codex
      const session = start().prompt('Go')
      const { id } = await scanned(session)
      const lock = leaveLock(codexDir, session)
      const holder = spawn('/usr/bin/flock', ['--no-fork', lock, '/bin/cat'], { env: {} })
      onTestFinished(() => void holder.kill('SIGKILL'))
      await expect.poll(listed, SOON).toMatchObject([{ live: { state: 'working' } }])
      const starts = installStandInAgent(core.home, 'codex')
      installStandInTerminal(core.home)
      await expect(batonJson(core.home, ['open', id])).rejects.toThrow('two agents')

      mkdirSync(path.join(codexDir, 'app-server-daemon'))
      writeFileSync(path.join(codexDir, 'app-server-daemon/daemon.pid'), `{"pid":${holder.pid}}`)
      await batonJson(core.home, ['open', id])
      await expect.poll(starts, SOON).toMatchObject([{ args: ['resume', id] }])

      // A lock that is newer than the open turn is that of a resumed session, at its input.
      leaveLock(codexDir, session, Date.now())
      expect(await listed()).toMatchObject([{ live: { state: 'waiting' } }])
      holder.kill('SIGKILL')
      await expect.poll(listed, SOON).toMatchObject([{ ending: 'cut-off', needsRecovery: true }])
    },
  )
})

describe('what is listed', () => {
  test('an imported copy is no session until someone works in it', async () => {
    const { start, scanned, listed } = await setUp()
    const session = start().event('task_started', { turn_id: 'external-import-turn-1' })
    await scanned(session.steer('Calibrate').answer('Done.'))
    expect(await listed()).toEqual([])

    await scanned(session.prompt('Again'))
    expect(await listed()).toMatchObject([{ promptCount: 2 }])
  })

  test('a subagent is shown without the records that it copied from its parent', async () => {
    const { core, start, scanned } = await setUp()
    const parent = start().prompt('Audit it')
    const source = { subagent: { thread_spawn: { parent_thread_id: parent.sessionId } } }
    const child = start({ header: { source, subagent_history_start_ordinal: 3 } })
    child
      .tool('spawn_agent', {}, null)
      .event('turn_aborted', { reason: 'interrupted' })
      .answer('Fine.')
      .flush()

    const request = { ...(await scanned(parent)), subagent: child.sessionId }
    expect((await core.call('sessions.conversation', request)).items).toMatchObject([
      { kind: 'reply' },
    ])
  })

  test('a short id names one session, also among those of one millisecond', async () => {
    const { core, start, scanned, listed } = await setUp()
    const session = start().prompt('Go').flush()
    const twin = session.sessionId.replace(/.$/, 'x')
    writeFileSync(session.path.replace(session.sessionId, twin), readFileSync(session.path))
    await scanned(start({ startAtMs: session.nowMs }).prompt('Go'))

    const sessions = await listed()
    expect(sessions.map(({ shortId }) => shortId.length).sort()).toEqual([18, 36, 36])
    for (const { id, shortId } of sessions)
      expect(await core.call('sessions.get', { id: shortId })).toMatchObject({ session: { id } })
  })
})

test('after a compaction, the hook restores a rule from the rollout that a thread goes on from', async () => {
  const { core, repo, start } = await setUp()
  const parent = start().prompt('Fix it. Never touch the ledger.').answer('Done.').flush()
  const fork = start({ base: parent.end, startAtMs: parent.nowMs }).prompt('Go on').flush()
  const hooked = { session: fork.sessionId, folder: repo.folder, transcript: fork.path }

  expect(await core.call('hooks.instructions', hooked)).toContain('Never touch the ledger')
})
