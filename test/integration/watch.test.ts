import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { eventually, openCore } from '../support/core'
import { writeFiles } from '../support/folders'
import { tempRepo } from '../support/repo'

async function watching(core: ReturnType<typeof openCore>) {
  core.watch()
  await eventually(async () => expect((await core.call('mirror.status', {})).hasScanned).toBe(true))
  return core
}

const finds = (core, query: string) =>
  eventually(async () => expect(await core.found(query)).toHaveLength(1))
const handoff = (step: string) => `# Handoff\n\n## Next steps\n- ${step}\n`

test('follows a home that starts empty: new folders, appends, subagents and deletion', async () => {
  const core = await watching(openCore())

  const session = core.session().prompt('alpaca').flush()
  await finds(core, 'alpaca')
  session.reply('bison').flush()
  await finds(core, 'bison')
  session.subagent({ description: 'Look' }, (agent) => agent.reply('caribou')).flush()
  await finds(core, 'caribou')
  const kept = async () => (await core.call('sessions.get', { id: session.sessionId })).generations
  const isCopied = () =>
    eventually(async () =>
      expect(await kept()).toMatchObject([{ bytes: fs.statSync(session.path).size }]),
    )
  await isCopied()
  session.reply('an append alone, which leads to no survey').flush()
  await isCopied()

  fs.rmSync(path.dirname(session.path), { recursive: true })
  await eventually(async () =>
    expect(await core.call('sessions.list', {})).toMatchObject([{ source: 'archive' }]),
  )
  core.session().prompt('dingo').flush()
  await finds(core, 'dingo')
  expect(core.logged).toEqual([])
})

test('follows handoffs and commits of a project that a session brings in', async () => {
  const core = await watching(openCore())
  const repo = await tempRepo(path.join(core.home, 'shop'))
  repo.write({ 'HANDOFF.md': handoff('alpaca') })
  core.session({ cwd: repo.folder }).prompt('hello').flush()
  await finds(core, 'alpaca')

  repo.write({ 'next.tmp': handoff('bison') })
  fs.renameSync(repo.path('next.tmp'), repo.path('HANDOFF.md'))
  await finds(core, 'bison')
  repo.write({ 'docs/handoffs/monday.md': handoff('caribou') })
  await finds(core, 'caribou')
  writeFiles(core.places.handoffsDir, { 'sessions/trip.md': handoff('dingo') })
  await finds(core, 'dingo')
  const sha = await repo.commit()

  await eventually(async () => {
    const { entries } = await core.call('timeline.page', {})
    expect(entries).toContainEqual(
      expect.objectContaining({ commit: expect.objectContaining({ sha }) }),
    )
  })
})

test('polls where a watch is refused, says so, and does not try that watch again', async () => {
  const core = openCore()
  const session = core.session().prompt('alpaca').flush()
  // No local file system refuses a watch as a WSL share does.
  const watch = vi.spyOn(fs, 'watch').mockImplementation(() => {
    throw Object.assign(new Error('illegal operation on a directory'), { code: 'EISDIR' })
  })
  onTestFinished(() => watch.mockRestore())
  await watching(core)

  session.reply('bison').flush()
  await finds(core, 'bison')
  core.session().prompt('caribou').flush()
  await finds(core, 'caribou')

  expect(watch.mock.calls.filter(([folder]) => folder === path.dirname(session.path))).toHaveLength(
    1,
  )
  expect(await core.call('mirror.warnings', {})).toMatchObject([
    { message: expect.stringContaining('Cannot be watched') },
  ])
})

test('tells of what another process changed', async () => {
  const core = openCore()
  const session = core.session().prompt('alpaca').flush()
  await watching(core)
  let listed = await core.call('sessions.list', {})
  core.subscribe(
    () =>
      void core.call('sessions.list', {}).then(
        (now) => (listed = now),
        () => {},
      ),
  )

  await openCore(core.home).call('sessions.forget', { id: session.sessionId })

  await eventually(() => expect(listed).toEqual([]))
})
