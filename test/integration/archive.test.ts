import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { filesUnder } from '../support/archive'
import { openCore } from '../support/core'
import { tempFolder, writeFiles } from '../support/folders'
import { needsPosix } from '../support/systems'

const handoff = (step: string) => `# Handoff\r\n\r\n## Next steps\r\n- ${step}\r\n`

const contentsByName = (files: string[]) =>
  Object.fromEntries(files.map((file) => [path.basename(file), readFileSync(file, 'base64')]))

function pastPrompt(core, fields: object) {
  const record = {
    project: path.join(core.home, 'code/shop'),
    timestamp: Date.parse('2025-06-01T09:00Z'),
    ...fields,
  }
  appendFileSync(path.join(core.places.claudeDir, 'history.jsonl'), `${JSON.stringify(record)}\n`)
}

test('with transcripts, handoffs and mirror deleted, everything is found, byte for byte', async () => {
  const core = openCore()
  const { claudeDir, mirrorPath } = core.places
  const session = core
    .session()
    .prompt('alpaca')
    .bash('cat big', `${'word '.repeat(300_000)}bison`)
  session.subagent({ description: 'Look' }, (agent) => agent.reply('caribou')).flush()
  writeFiles(core.home, { 'code/shop/HANDOFF.md': handoff('dingo') })
  await core.scan()
  session.prompt('later').flush()
  appendFileSync(session.path, '{"type":"assistant","torn')
  writeFiles(claudeDir, { [`file-history/${session.sessionId}/abc@v1`]: randomBytes(3000) })
  writeFiles(core.home, { 'code/shop/HANDOFF.md': handoff('emu') })
  await core.scan()
  await core.close()
  const originals = contentsByName(filesUnder(claudeDir))
  for (const folder of [claudeDir, path.join(core.home, 'code'), path.dirname(mirrorPath)])
    rmSync(folder, { recursive: true })

  const restarted = openCore(core.home)
  await restarted.scan()

  for (const word of ['alpaca', 'bison', 'caribou']) {
    expect(await restarted.search(word)).toMatchObject([
      { snippet: expect.stringContaining(word), session: { source: 'archive', resumable: false } },
    ])
  }
  const { paths } = await restarted.call('sessions.export', {
    id: session.sessionId,
    folder: tempFolder(),
  })
  expect(contentsByName(paths)).toEqual(originals)
  for (const word of ['dingo', 'emu']) {
    const [id] = await restarted.found(word)
    const exported = await restarted.call('handoffs.export', { id, folder: tempFolder() })
    expect(readFileSync(exported.paths[0], 'utf8')).toBe(handoff(word))
  }

  await restarted.call('sessions.restore', { id: session.sessionId })
  expect(contentsByName(filesUnder(claudeDir))).toEqual(originals)
  expect(await restarted.call('sessions.list', {})).toMatchObject([
    { resumable: true, promptCount: 2 },
  ])
  await expect(restarted.call('sessions.restore', { id: session.sessionId })).rejects.toThrow(
    'overwrites nothing',
  )
})

test('gzip opens a copy that grew in steps, even after a write was interrupted', async () => {
  needsPosix('gzip')
  const core = openCore()
  const session = core.session().prompt('one').flush()
  await core.scan()
  const [copy] = filesUnder(path.join(core.places.archiveDir, 'copies'))
  appendFileSync(copy, 'half a member')

  session.prompt('two').flush()
  await core.scan()

  expect(execFileSync('gzip', ['-dc', copy])).toEqual(readFileSync(session.path))
})

test('output that was moved to a side file is searched and shown, from the archive too', async () => {
  const core = openCore()
  const preview = '<persisted-output>\nSaved to: /old/home/tool-results/k7.txt\n\nPreview:\nstart'
  const session = core.session().prompt('go').bash('make', preview).flush()
  writeFiles(session.path.replace('.jsonl', ''), { 'tool-results/k7.txt': 'start\nwalnut' })
  await core.scan()

  rmSync(core.places.claudeDir, { recursive: true })
  await core.call('mirror.scan', { rebuild: true })

  expect(await core.search('walnut')).toMatchObject([{ snippet: 'walnut' }])
  const { items } = await core.call('sessions.conversation', { id: session.sessionId })
  expect(items[1]).toMatchObject({ output: { text: 'start\nwalnut' } })
})

test('a replaced transcript starts a new generation, and the older can be exported', async () => {
  const core = openCore()
  const session = core.session().prompt('alpaca').flush()
  const first = readFileSync(session.path)
  await core.scan()
  writeFileSync(session.path, '')
  session.prompt('bison').flush()
  await core.scan()
  const id = session.sessionId

  const { paths } = await core.call('sessions.export', { id, folder: tempFolder(), generation: 1 })

  expect(readFileSync(paths[0])).toEqual(first)
  expect((await core.call('sessions.get', { id })).generations).toMatchObject([
    { generation: 1 },
    { generation: 2 },
  ])
  expect([await core.found('alpaca'), await core.found('bison')]).toEqual([[], [id]])
})

test('a transcript that was emptied is read from its copy, until it is written again', async () => {
  const core = openCore()
  const session = core.session().prompt('alpaca').flush()
  const bytes = readFileSync(session.path)
  await core.scan()

  writeFileSync(session.path, '')
  await core.scan()

  expect(await core.search('alpaca')).toMatchObject([
    { session: { source: 'archive', resumable: false } },
  ])
  const { paths } = await core.call('sessions.export', {
    id: session.sessionId,
    folder: tempFolder(),
  })
  expect(readFileSync(paths[0])).toEqual(bytes)
  session.prompt('bison').flush()
  await core.scan()
  expect(await core.search('bison')).toMatchObject([{ session: { source: 'transcript' } }])
})

test('a session deleted before it was copied keeps its prose', async () => {
  const core = openCore()
  const session = core.session().prompt('alpaca').bash('ls', 'x').flush()
  await core.call('settings.update', { archiveCapMb: 0.001 })
  await core.scan()

  rmSync(session.path)
  await core.scan()

  expect(await core.search('alpaca')).toMatchObject([
    { session: { source: 'mirror', resumable: false } },
  ])
  const { items } = await core.call('sessions.conversation', { id: session.sessionId })
  expect(items).toMatchObject([{ body: { text: 'alpaca' } }, { topic: 'unavailable' }])
})

test('with copies off, nothing is copied, and what is deleted leaves the mirror', async () => {
  const core = openCore()
  await core.call('settings.update', { keepCopies: false })
  const session = core.session().prompt('alpaca').flush()
  core.session().prompt('stays').flush()
  writeFiles(core.home, { 'code/shop/HANDOFF.md': handoff('bison') })
  await core.scan()

  rmSync(session.path)
  writeFiles(core.home, { 'code/shop/HANDOFF.md': handoff('caribou') })
  await core.scan()
  await core.scan()

  expect([await core.found('alpaca'), await core.found('bison')]).toEqual([[], []])
  expect(readdirSync(core.places.archiveDir)).not.toContain('copies')
})

test('at the cap copying pauses and nothing is deleted, until the cap is raised', async () => {
  const core = openCore()
  const first = core.session().prompt('alpaca').flush()
  await core.scan()
  await core.call('settings.update', { archiveCapMb: 0.001 })
  const second = core.session().prompt('bison').flush()
  const copies = async ({ sessionId: id }) =>
    (await core.call('sessions.get', { id })).generations.length

  expect(await core.scan()).toMatchObject({ isArchiveFull: true })
  expect([await copies(first), await copies(second)]).toEqual([1, 0])

  await core.call('settings.update', { archiveCapMb: null })
  expect(await core.scan()).toMatchObject({ isArchiveFull: false })
  expect(await copies(second)).toBe(1)
})

test('prompts that survive only in the history are found as fragments, and only those', async () => {
  const core = openCore()
  const session = core.session().prompt('alpaca').flush()
  pastPrompt(core, { display: 'alpaca', sessionId: session.sessionId })
  pastPrompt(core, { display: 'alpaca', timestamp: session.nowMs })
  pastPrompt(core, {
    display: 'bison [Pasted text #1]',
    sessionId: 'gone',
    pastedContents: { 1: { content: 'caribou' } },
  })
  pastPrompt(core, { display: 'dingo' })
  await core.scan()
  rmSync(path.join(core.places.claudeDir, 'history.jsonl'))

  expect(await core.call('mirror.scan', { rebuild: true })).toMatchObject({ sessions: 1 })

  expect(await core.found('alpaca')).toEqual([session.sessionId])
  for (const word of ['caribou', 'dingo'])
    expect(await core.search(word)).toMatchObject([{ session: { source: 'fragments' } }])
  expect((await core.call('sessions.conversation', { id: 'gone' })).items).toMatchObject([
    { body: { text: 'bison caribou' } },
  ])
})

describe('forgetting', () => {
  const filesHolding = (core, word: string) =>
    filesUnder(core.places.dataDir).filter((file) => readFileSync(file).includes(word))

  async function homeWithTwoProjects() {
    const core = openCore()
    const session = core.session().prompt('zanzibar plans').flush()
    const other = core
      .session({ cwd: path.join(core.home, 'blog') })
      .prompt('other words')
      .flush()
    await core.scan()
    session.bash('cat', 'quixotic').write(path.join(core.home, 'tmp/handoff.md'), handoff('xylem'))
    session
      .subagent({ description: 'Look' }, (agent) =>
        agent.moveTo({ cwd: '/elsewhere' }).reply('zanzibar'),
      )
      .flush()
    pastPrompt(core, { display: 'zanzibar plans', sessionId: session.sessionId })
    pastPrompt(core, { display: 'zanzibar plans', timestamp: session.nowMs })
    await core.scan()
    expect(filesHolding(core, 'zanzibar')).not.toEqual([])
    return { core, session, other }
  }

  async function expectNoTrace(core, session, other) {
    expect(readdirSync(core.places.archiveDir, { recursive: true }).join()).not.toContain('shop')
    for (const rebuild of [false, true]) {
      for (const word of ['zanzibar', 'quixotic', 'xylem'])
        expect(filesHolding(core, word), word).toEqual([])
      session.prompt('zanzibar again').flush()
      await core.call('mirror.scan', { rebuild })
      expect(await core.found('zanzibar')).toEqual([])
      expect(await core.call('sessions.list', {})).toMatchObject([{ id: other.sessionId }])
    }
    expect(filesUnder(path.join(core.places.archiveDir, 'copies'))).toEqual([
      expect.stringContaining(other.sessionId),
    ])
  }

  test('a session leaves no text behind, and does not return', async () => {
    const { core, session, other } = await homeWithTwoProjects()

    const forgotten = await core.call('sessions.forget', { id: session.sessionId })

    expect(forgotten).toEqual({
      sessions: 1,
      handoffs: 1,
      forks: [],
      remainingHandoffs: [],
      remainingPath: session.path,
    })
    await expectNoTrace(core, session, other)
  })

  test('a project stays out even when the settings file breaks, until it is let in again', async () => {
    const { core, session, other } = await homeWithTwoProjects()
    writeFiles(core.home, { 'code/shop/HANDOFF.md': handoff('quixotic') })
    await core.scan()

    expect(await core.call('projects.forget', { path: '~/code/shop' })).toEqual({
      sessions: 1,
      handoffs: 2,
      project: path.join(core.home, 'code/shop'),
    })

    await expectNoTrace(core, session, other)
    const settings = path.join(core.places.archiveDir, 'settings.json')
    writeFileSync(settings, '{ oops')
    expect(await core.scan()).toMatchObject({ sessions: 1, warnings: [{ path: settings }] })
    await expect(core.call('settings.update', { editor: 'vi' })).rejects.toThrow(settings)
    expect(readFileSync(settings, 'utf8')).toBe('{ oops')
    writeFileSync(settings, '{}')
    expect(await core.scan()).toMatchObject({ sessions: 2 })
  })

  test('closed before its text was wiped, it is finished by the next scan', async () => {
    const { core, session } = await homeWithTwoProjects()
    const closed = new Promise((resolve) => core.subscribe(() => resolve(core.close())))
    await expect(core.call('sessions.forget', { id: session.sessionId })).rejects.toThrow('abort')
    await closed
    expect(filesHolding(core, 'zanzibar')).not.toEqual([])

    await openCore(core.home).scan()

    expect(filesHolding(core, 'zanzibar')).toEqual([])
  })

  test('a fork keeps its copy of the conversation, and is named', async () => {
    const { core, session } = await homeWithTwoProjects()
    const copy = readFileSync(session.path, 'utf8').replaceAll(session.sessionId, 'fork')
    writeFiles(path.dirname(session.path), { 'fork.jsonl': copy })
    core.session().prompt('zanzibar plans').flush()
    session.prompt('the original goes on').flush()
    await core.scan()

    expect(await core.call('sessions.forget', { id: session.sessionId })).toMatchObject({
      forks: ['fork'],
    })
  })

  test('deleting all copies removes what only they held', async () => {
    const { core, session, other } = await homeWithTwoProjects()
    rmSync(path.dirname(session.path), { recursive: true })
    rmSync(path.join(core.places.claudeDir, 'history.jsonl'))
    await core.scan()

    await core.call('archive.deleteCopies', {})

    expect(filesHolding(core, 'zanzibar')).toEqual([])
    expect(await core.call('sessions.list', {})).toMatchObject([{ id: other.sessionId }])
  })
})

test("Baton's files and folders are for their owner only", async () => {
  needsPosix('file modes')
  const core = openCore()
  core.session().prompt('alpaca').flush()
  await core.call('settings.update', { editor: 'vi' })
  await core.call('mirror.scan', { rebuild: true })

  const { dataDir } = core.places
  const all = ['.', ...readdirSync(dataDir, { recursive: true, encoding: 'utf8' })]

  expect(all.length).toBeGreaterThan(10)
  expect(all.filter((name) => statSync(path.join(dataDir, name)).mode & 0o077)).toEqual([])
})
