import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { placesFrom } from '../../../electron/core/system/places'
import { eventually, openCore } from '../../support/core'
import { tempFolder } from '../../support/folders'

type Core = ReturnType<typeof openCore>

const itemsOf = async (core: Core, id: string, subagent: string | null = null) =>
  (await core.call('sessions.conversation', { id, subagent })).items

function addLine(core: Core, name: string, record: object) {
  mkdirSync(core.places.agentDirs.codex, { recursive: true })
  appendFileSync(path.join(core.places.agentDirs.codex, name), `${JSON.stringify(record)}\n`)
}

test.each(['legacy', 'paginated'])('a %s rollout is listed, shown and searched', async (mode) => {
  const core = openCore()
  const { sessionId } = core
    .rollout({ header: { history_mode: mode } })
    .message('user', '# AGENTS.md instructions: almond')
    .prompt('Crack the walnut')
    .command('npm test', 'pecan is missing', 1)
    .answer('It is cracked.')
    .record('compacted', { replacement_history: [{ role: 'user', content: 'Crack the walnut' }] })
    .flush()
  expect((await core.scan()).warnings).toEqual([])

  expect(await core.call('sessions.list', {})).toMatchObject([
    {
      id: sessionId,
      agent: 'codex',
      title: 'Crack the walnut',
      branch: 'main',
      ending: 'finished',
    },
  ])
  expect(await itemsOf(core, sessionId)).toMatchObject([
    { kind: 'prompt' },
    { summary: 'npm test', isError: true, stop: null },
    { kind: 'reply' },
    { kind: 'compaction' },
  ])
  expect([await core.found('pecan'), await core.found('almond')]).toEqual([[sessionId], []])
})

test('of either agent, a refused call says so, and a task list is a checklist', async () => {
  const core = openCore()
  const codex = core.rollout().prompt('Go').plan({ Read: 'completed', Write: 'in_progress' })
  codex.tool('exec_command', { cmd: 'git push' }, 'exec command rejected by user').flush()
  const claude = core
    .session()
    .prompt('Go')
    .todos([
      { content: 'Read', status: 'completed' },
      { content: 'Write', status: 'in_progress' },
    ])
  claude
    .tool(
      'Bash',
      { command: 'git push' },
      { text: "The user doesn't want to proceed", isError: true },
    )
    .flush()
  await core.scan()

  for (const { sessionId } of [codex, claude]) {
    expect((await itemsOf(core, sessionId)).slice(1)).toMatchObject([
      {
        summary: '1 of 2 done',
        input: { format: 'markdown', text: '- [x] Read\n- [ ] Write *(in progress)*' },
      },
      { summary: 'git push', stop: 'refused' },
    ])
  }
})

test('a subagent belongs to its parent, and is forgotten with it', async () => {
  const core = openCore()
  const parent = core.rollout().prompt('Review it')
  const source = { subagent: { thread_spawn: { parent_thread_id: parent.sessionId } } }
  const child = core.rollout({ header: { source } })
  child.record('session_meta', { id: parent.sessionId, source: 'cli' })
  child.prompt('Look at the walnut').answer('Fine.').flush()
  parent.tool('spawn_agent', { message: 'Look' }, `{"agent_id":"${child.sessionId}"}`).flush()
  await core.call('mirror.refresh', { scope: { session: parent.sessionId } })

  expect(await core.call('sessions.list', {})).toMatchObject([{ id: parent.sessionId }])
  expect((await itemsOf(core, parent.sessionId))[1]).toMatchObject({
    subagent: { id: child.sessionId },
  })
  expect((await itemsOf(core, parent.sessionId, child.sessionId))[0]).toMatchObject({
    topic: 'brief',
  })
  expect(await core.found('walnut')).toEqual([parent.sessionId])

  await core.call('sessions.forget', { id: parent.sessionId })
  await core.scan()
  expect(await core.found('walnut')).toEqual([])
})

test('a subagent without its parent is listed, searched and copied, and joins a parent that turns up', async () => {
  const core = openCore()
  const parent = core.rollout().prompt('Review it')
  const id = parent.sessionId
  const source = { subagent: { thread_spawn: { parent_thread_id: id } } }
  const child = core.rollout({ header: { source } }).prompt('Look').command('ls', 'pecan').flush()
  await core.scan()
  rmSync(child.path)
  await core.scan()

  expect(await core.call('sessions.list', {})).toMatchObject([{ id, resumable: false }])
  expect(await core.found('pecan')).toEqual([id])
  expect((await itemsOf(core, id, child.sessionId))[1]).toMatchObject({ output: { text: 'pecan' } })
  expect(await core.call('recovery.get', { id })).toMatchObject({
    ending: 'unknown',
    endingDetail: 'Only its subagents’ transcripts survive.',
  })

  parent.flush()
  await core.scan()
  expect(await core.call('sessions.list', {})).toMatchObject([{ id, title: 'Review it' }])
  expect(await core.found('pecan')).toEqual([id])
})

test('a rollout stays one session when it is compressed, archived, deleted and put back', async () => {
  const core = openCore()
  const { sessionId: id, path: plain } = core.rollout().prompt('Go').command('ls', 'pecan').flush()
  const packed = zstdCompressSync(readFileSync(plain))
  const archived = path.join(
    core.places.agentDirs.codex,
    'archived_sessions',
    `${path.basename(plain)}.zst`,
  )
  async function expectOnly(transcriptPath: string, source: string) {
    expect((await core.scan()).warnings).toEqual([])
    expect(await core.call('sessions.list', {})).toMatchObject([{ id, transcriptPath, source }])
    expect(await core.found('pecan')).toEqual([id])
    expect((await itemsOf(core, id))[1]).toMatchObject({ output: { text: 'pecan' } })
  }

  writeFileSync(`${plain}.zst`, packed)
  await expectOnly(plain, 'transcript')
  rmSync(plain)
  await expectOnly(`${plain}.zst`, 'transcript')
  mkdirSync(path.dirname(archived))
  renameSync(`${plain}.zst`, archived)
  await expectOnly(archived, 'transcript')
  rmSync(archived)
  await expectOnly(archived, 'archive')

  const folder = tempFolder()
  await core.call('sessions.export', { id, folder })
  expect(readFileSync(path.join(folder, path.basename(archived)))).toEqual(packed)
  await core.call('sessions.restore', { id })
  await expectOnly(archived, 'transcript')
})

test('a compressed rollout that is cut short is reported', async () => {
  const core = openCore()
  const { path: plain } = core.rollout().prompt('Go').flush()
  writeFileSync(`${plain}.zst`, zstdCompressSync(readFileSync(plain)).subarray(0, -9))
  expect((await core.scan()).warnings).toMatchObject([
    { path: `${plain}.zst`, message: expect.stringContaining('unpacking it failed') },
  ])
})

test('a thread goes by its latest name, also while it is watched', async () => {
  const core = openCore()
  const session = core.rollout().prompt('Go').flush()
  const name = (thread_name: string) =>
    addLine(core, 'session_index.jsonl', { id: session.sessionId, thread_name })
  const listed = (fields: object) =>
    eventually(async () => expect(await core.call('sessions.list', {})).toMatchObject([fields]))
  name('First')
  await core.watch()
  await listed({ title: 'First' })
  name('Second')
  await listed({ title: 'Second' })
  session.answer('Done.').flush()
  await listed({ title: 'Second', ending: 'finished' })
})

test('the prompt history is searched, but never for a project that was forgotten', async () => {
  const core = openCore()
  const { sessionId } = core.rollout().prompt('Crack the walnut').flush()
  addLine(core, 'history.jsonl', {
    session_id: sessionId,
    ts: 1780000000,
    text: 'Crack the walnut',
  })
  addLine(core, 'history.jsonl', { session_id: 'gone', ts: 1780000000, text: 'Roast the pecan' })
  await core.scan()
  expect([await core.found('walnut'), await core.found('pecan')]).toEqual([[sessionId], ['gone']])

  await core.call('projects.forget', { path: path.join(core.home, 'code', 'shop') })
  addLine(core, 'history.jsonl', { session_id: sessionId, ts: 1780000009, text: 'One more walnut' })
  await core.scan()
  expect([await core.found('walnut'), await core.found('pecan')]).toEqual([[], ['gone']])
})

test('CODEX_HOME counts only without BATON_HOME', () => {
  const [home, CODEX_HOME] = [tempFolder(), tempFolder()]
  expect(placesFrom({ CODEX_HOME }).agentDirs.codex).toBe(CODEX_HOME)
  expect(placesFrom({ CODEX_HOME, BATON_HOME: home }).agentDirs.codex).toBe(
    path.join(home, '.codex'),
  )
})
