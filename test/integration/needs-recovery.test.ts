import { copyFileSync, rmSync, utimesSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { UNUSED_PID } from '../../electron/core/demo/registry-writer'
import type { TranscriptWriter } from '../../electron/core/demo/transcript-writer'
import { agentHome } from '../support/agents'
import { writeFiles } from '../support/folders'
import { tempRepo } from '../support/repo'

const HOUR_MS = 3_600_000
const ids = (...writers: TranscriptWriter[]) => writers.map(({ sessionId }) => sessionId).sort()
const cutOff = (writer: TranscriptWriter) => writer.prompt('Fix it').bash('npm test').exit().flush()
const handoff = (branch: string) =>
  `# Handoff\n\n**Branch:** ${branch}\n\n## Next steps\n\n- Finish the parser in \`a.ts\`\n`

async function homeWithRepo() {
  const agents = agentHome()
  const repo = await tempRepo(path.join(agents.home, 'app'))
  await repo.commit({ 'a.ts': 'one\n' })
  return { ...agents, repo, core: agents.openCore() }
}

test('only the last 14 days count', async () => {
  const { session, openCore } = agentHome()
  const daysAgo = (days: number) =>
    session(undefined, { startAt: Date.now() - days * 24 * HOUR_MS })
  const [recent, old] = [cutOff(daysAgo(13)), cutOff(daysAgo(15))]
  const core = openCore()

  expect(await core.needingRecovery()).toEqual(ids(recent))
  expect(await core.get(old)).toMatchObject({ ending: 'cut-off', needsRecovery: false })
})

describe('a session killed while idle', () => {
  test('needs recovery until its edits are committed', async () => {
    const { session, leaveKilled, repo, core } = await homeWithRepo()
    const writer = session().prompt('Fix it').edit('a.ts', 'one', 'two').reply('Done').endTurn()
    repo.write({ 'a.ts': 'two\n' })
    leaveKilled(writer, 'idle')
    expect(await core.look(writer)).toMatchObject({ ending: 'killed-idle', needsRecovery: true })

    await repo.commit()
    repo.write({ 'unrelated.txt': 'by hand' })
    expect(await core.look(writer)).toMatchObject({ ending: 'killed-idle', needsRecovery: false })
  })

  test("counts its subagents' edits and its open tasks", async () => {
    const { session, leaveKilled, repo, core } = await homeWithRepo()
    const delegated = session().prompt('Add b')
    delegated.subagent({ description: 'Write b' }, (agent) => agent.write('b.ts', 'b').reply('Ok'))
    repo.write({ 'b.ts': 'b' })
    const planned = session()
      .prompt('Plan')
      .todos([{ content: 'Write c', status: 'pending' }])
    const done = session()
      .prompt('Plan')
      .todos([{ content: 'Write d', status: 'completed' }])
    for (const writer of [delegated, planned, done])
      leaveKilled(writer.reply('Ok').endTurn(), 'idle')

    expect(await core.needingRecovery()).toEqual(ids(delegated, planned))
  })

  test('is still known as killed after the registry is swept and the mirror rebuilt', async () => {
    const { session, leaveKilled, core } = await homeWithRepo()
    const writer = session().prompt('Hello').reply('Hello').endTurn()
    const entry = leaveKilled(writer, 'idle')
    await core.call('mirror.scan', {})
    rmSync(entry)
    await core.call('mirror.scan', { rebuild: true })

    expect((await core.look(writer)).ending).toBe('killed-idle')
  })
})

describe('clearing', () => {
  test('of five sibling worktrees, only the one that gets a handoff clears', async () => {
    const { home, session, repo, core } = await homeWithRepo()
    const writers = ['a', 'b', 'c', 'd', 'e'].map((branch) => {
      const folder = path.join(home, `app-${branch}`)
      repo.raw('worktree', 'add', '-b', branch, folder)
      return cutOff(session(folder, { branch }))
    })
    expect(await core.needingRecovery()).toEqual(ids(...writers))

    writeFiles(path.join(home, 'app-c'), { 'HANDOFF.md': handoff('c') })
    expect(await core.needingRecovery()).toEqual(ids(...writers.toSpliced(2, 1)))

    const map =
      '---\ntitle: Session map\ndescription: Notes\n---\n\n# Session map\n\n## State\n\nOpen.\n'
    repo.write({ '.canon/tasks/session-d.md': map })
    expect(await core.needingRecovery()).toEqual(ids(...writers.toSpliced(2, 2)))
  })

  test('an earlier handoff, or one for another branch, clears nothing', async () => {
    const { session, repo, core } = await homeWithRepo()
    const writer = cutOff(session())
    repo.write({ 'HANDOFF.md': handoff('main'), 'docs/handoff.md': handoff('feat/other') })
    const earlier = new Date(Date.now() - 2 * HOUR_MS)
    utimesSync(repo.path('HANDOFF.md'), earlier, earlier)

    expect(await core.needingRecovery()).toEqual(ids(writer))
  })

  test('a fork clears a session, unless it was made before the last turn', async () => {
    const { session, core } = await homeWithRepo()
    function fork(original: TranscriptWriter) {
      const copy = session(undefined, { startAt: Date.now() - 60_000 })
      copyFileSync(original.flush().path, copy.path)
      copy.prompt('Go on').reply('Done').endTurn().exit().flush()
    }
    fork(cutOff(session()))
    const forkedEarly = session().prompt('Look around').reply('Seen').endTurn()
    fork(forkedEarly)
    cutOff(forkedEarly)

    expect(await core.needingRecovery()).toEqual(ids(forkedEarly))
  })

  test('a resume clears it, even one closed without a prompt', async () => {
    const { session, leaveKilled, register, run, core } = await homeWithRepo()
    const writer = session().prompt('Fix it').bash('npm test')
    const entry = leaveKilled(writer)
    register(writer, Number(path.parse(entry).name), { startedAt: writer.nowMs - 5000 })
    expect(await core.needingRecovery()).toEqual(ids(writer))

    const resumed = run(writer, 'idle')
    expect(await core.needingRecovery()).toEqual([])
    await resumed.quit()
    expect(await core.needingRecovery()).toEqual([])
  })

  test('a dismissal can be undone, survives a rebuild, and ends with the next death', async () => {
    const { session, core } = await homeWithRepo()
    const writer = cutOff(session())
    const id = (await core.look(writer)).id

    await core.call('endings.dismiss', { id })
    await core.call('mirror.scan', { rebuild: true })
    expect(await core.get(writer)).toMatchObject({ needsRecovery: false, isDismissed: true })
    await core.call('endings.dismiss', { id, isDismissed: false })
    expect(await core.needingRecovery()).toEqual([id])

    await core.call('endings.dismiss', { id })
    cutOff(writer)
    expect(await core.needingRecovery()).toEqual([id])
  })
})

test('of many failed scripted runs, only the last counts, and only with edits at stake', async () => {
  const { session, repo, core } = await homeWithRepo()
  const runs = Array.from({ length: 20 }, (_, at) =>
    session(undefined, { startAt: Date.now() - HOUR_MS + at * 60_000 })
      .record({ type: 'user', promptSource: 'sdk', message: { content: 'Fix lint' } })
      .edit('a.ts', 'one', 'two')
      .apiError('rate-limit')
      .flush(),
  )
  expect(await core.needingRecovery()).toEqual([])

  repo.write({ 'a.ts': 'two\n' })
  expect(await core.needingRecovery()).toEqual(ids(runs.at(-1)!))
})

test.each([true, false])(
  'placeholder Notes call for recovery until they are written (session named: %s)',
  async (isNamed) => {
    const { session, repo, core } = await homeWithRepo()
    const finish = (writer: TranscriptWriter) =>
      writer.prompt('Hi').reply('Hi').endTurn().exit().flush()
    finish(session(undefined, { startAt: Date.now() - 2 * HOUR_MS }))
    const writer = finish(session())
    const writeNotes = (notes: string) =>
      repo.write({
        '.claude/handoff_current.md': [
          '# app — session handoff (auto-generated)',
          isNamed ? `<!-- HANDOFF_WRITER: sid=${writer.sessionId} t=1 -->` : '',
          '## Repo: app',
          '## Notes from this session',
          notes,
        ].join('\n\n'),
      })

    writeNotes('<!-- HANDOFF_PLACEHOLDER: keep until /handoff replaces this block -->')
    expect(await core.needingRecovery()).toEqual(ids(writer))
    expect((await core.look(writer)).endingDetail).toContain('without filling in the Notes')

    writeNotes('Next, finish the parser.')
    expect(await core.needingRecovery()).toEqual([])
  },
)

test('the optional session registry tells of a crash that left no other trace', async () => {
  const { claudeDir, session, core } = await homeWithRepo()
  const writer = session().prompt('Hi').reply('Hi').endTurn().flush()
  const report = { status: 'crashed', crash_detected_at_utc: new Date().toISOString() }
  writeFiles(claudeDir, { [`session_registry/${writer.sessionId}.json`]: JSON.stringify(report) })

  expect((await core.look(writer)).ending).toBe('killed-idle')
})

test('a secret in the command that was running stays out of the evidence', async () => {
  const { session, leaveKilled, core } = await homeWithRepo()
  const writer = session().prompt('Migrate').bash('PGPASSWORD=plum7tree psql')
  leaveKilled(writer)

  const seen = await core.look(writer)
  expect(seen.endingLabel).toBe('Killed during PGPASSWORD=[hidden] psql')
  expect(JSON.stringify(seen)).not.toContain('plum7tree')
})

test('a command that waited for approval is not reported as running', async () => {
  const { session, register, core } = await homeWithRepo()
  const writer = session().prompt('Clear the cache').bash('rm -r cache')
  register(writer, UNUSED_PID, { status: 'waiting', waitingFor: 'permission prompt' })

  expect(await core.look(writer)).toMatchObject({ ending: 'cut-off', awaitsApproval: true })
  const recovery = await core.call('recovery.get', { id: writer.sessionId })
  expect(recovery.runningCommand).toBeNull()
  for (const text of [recovery.prompt, recovery.resumeNote, recovery.draft.cautions.join()]) {
    expect(text).toContain('`rm -r cache` was awaiting approval')
    expect(text).not.toContain('was running')
  }
})

test('a session that recorded no branch is resumed with no note, if nothing has changed', async () => {
  const { session, core } = await homeWithRepo()
  const writer = session(undefined, { branch: 'HEAD', startAt: Date.now() + 5000 })
  await core.look(writer.prompt('What is in a.ts?').reply('One line.').endTurn().exit().flush())

  expect(await core.call('recovery.get', { id: writer.sessionId })).toMatchObject({
    resumeNote: null,
  })
})
