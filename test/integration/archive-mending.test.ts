import * as fs from 'node:fs'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { openArchive } from '../../electron/core/archive/open'
import { forgetMarks, owedWork } from '../../electron/core/archive/record-kinds'
import {
  ballast,
  copiesIn,
  exportedTranscript,
  filesHolding,
  handoffSaying,
  HARMS,
} from '../support/archive'
import { runBaton } from '../support/baton'
import { eventually, openCore } from '../support/core'
import { tempFolder, writeFiles } from '../support/folders'
import { needsPosix } from '../support/systems'

const text = (file: string) => fs.readFileSync(file, 'utf8')
const rebuild = (core) => core.call('mirror.scan', { rebuild: true })

async function withoutMirror(core: ReturnType<typeof openCore>) {
  await core.close()
  fs.rmSync(path.dirname(core.places.mirrorPath), { recursive: true })
  const restarted = openCore(core.home)
  await restarted.scan()
  return restarted
}

describe('whatever is indexed is copied', () => {
  test('by a core that only refreshed, when it closes', async () => {
    const core = openCore()
    const session = core.session().prompt('alpaca').bash('ls', 'bison').flush()
    await core.call('mirror.refresh', {})
    await core.close()

    expect(
      copiesIn(core.places.archiveDir).map((file) => gunzipSync(fs.readFileSync(file)).toString()),
    ).toEqual([text(session.path)])
  })

  test('by the SessionEnd hook, with its subagents', async () => {
    const core = openCore()
    const session = core.session().prompt('alpaca')
    session.subagent({ description: 'Look' }, (agent) => agent.bash('ls', 'bison')).flush()
    const input = JSON.stringify({
      session_id: session.sessionId,
      transcript_path: session.path,
      cwd: core.home,
    })

    expect(await runBaton(core.home, ['hook', 'SessionEnd'], { input })).toMatchObject({
      code: 0,
      stderr: '',
    })

    fs.rmSync(core.places.claudeDir, { recursive: true })
    await core.scan()
    expect(await core.found('bison')).toEqual([session.sessionId])
  })

  test('at the cap, the sessions without a copy are named, and their prose outlives the mirror', async () => {
    const core = openCore()
    const behind = core.session().prompt('alpaca').bash('ls', 'output').flush()
    await core.scan()
    await core.call('settings.update', { archiveCapMb: 0.001 })
    behind.prompt('bison').reply('caribou').flush()
    const uncopied = core.session().prompt('dingo').reply('emu').flush()

    const [{ message }] = (await core.scan()).warnings
    for (const { sessionId, path: file } of [behind, uncopied]) {
      expect(message).toContain(sessionId)
      fs.rmSync(file)
    }
    await rebuild(core)
    const restarted = await withoutMirror(core)

    for (const words of ['"alpaca" "bison" "caribou"', 'output'])
      expect(await restarted.found(words)).toEqual([behind.sessionId])
    expect(await restarted.search('"dingo" "emu"')).toMatchObject([
      { session: { source: 'mirror', title: 'dingo' } },
    ])
    await restarted.call('sessions.restore', { id: behind.sessionId })
    const { items } = await restarted.call('sessions.conversation', { id: behind.sessionId })
    expect(items.map(({ kind }) => kind)).toEqual(['prompt', 'tool', 'prompt', 'reply'])
    await restarted.call('sessions.forget', { id: uncopied.sessionId })
    expect(filesHolding(core.places.dataDir, 'dingo')).toEqual([])
  })
})

describe('a copy', () => {
  test('that rots unseen is found by the doctor, and made again', async () => {
    const core = openCore()
    const session = core.session().prompt('alpaca').flush()
    await core.scan()
    const [copy] = copiesIn(core.places.archiveDir)
    fs.utimesSync(copy, 1000, 1000)
    await core.scan()
    HARMS['a flipped bit'](copy, 0.5)
    fs.utimesSync(copy, 1000, 1000)

    await core.call('doctor.report', { isThorough: true })

    expect(gunzipSync(fs.readFileSync(copy)).toString()).toBe(text(session.path))
  })

  test('is checked and made again in the background', async () => {
    const core = openCore()
    const session = core.session().prompt('alpaca').flush()
    await core.scan()
    const [copy] = copiesIn(core.places.archiveDir)
    HARMS['a flipped bit'](copy, 0.5)

    core.watch()

    await eventually(() =>
      expect(gunzipSync(fs.readFileSync(copy)).toString()).toBe(text(session.path)),
    )
  })

  test('with no original loses only its bad block, whose prose the mirror gives back', async () => {
    const core = openCore()
    const session = core.session().prompt('first').bash('ls', 'alpaca').flush()
    await core.scan()
    const [copy] = copiesIn(core.places.archiveDir)
    const secondBlock = fs.statSync(copy).size
    for (const [prompt, output] of [
      ['second', 'bison'],
      ['third', 'caribou'],
    ]) {
      session.prompt(prompt).bash('ls', output).flush()
      await core.scan()
    }
    fs.rmSync(session.path)
    await core.scan()
    HARMS['a flipped bit'](copy, (secondBlock + 50) / fs.statSync(copy).size)

    const { warnings } = await rebuild(core)

    expect(warnings).toContainEqual({ path: copy, message: expect.stringContaining('is damaged') })
    for (const word of ['alpaca', 'caribou'])
      expect(await core.found(word)).toEqual([session.sessionId])
    expect(await core.found('bison')).toEqual([])
    const { items } = await core.call('sessions.conversation', { id: session.sessionId })
    expect(items.flatMap((item) => (item.kind === 'prompt' ? item.body.text : []))).toEqual([
      'first',
      'second',
      'third',
    ])
    const { checks } = await core.call('doctor.report', { isThorough: true })
    expect(checks).toContainEqual(expect.objectContaining({ name: 'Archive', status: 'failed' }))
    expect(
      await core.call('sessions.export', { id: session.sessionId, folder: tempFolder() }),
    ).toMatchObject({
      warnings: [{ message: expect.stringContaining('NUL') }],
    })
  })

  test('of a long transcript that was edited in place and grew is true, and so is the mirror', async () => {
    const core = openCore()
    const session = core.session().prompt('alpaca').raw(ballast(5)).flush()
    await core.scan()
    fs.writeFileSync(session.path, text(session.path).replace('alpaca', 'walrus'))
    const edited = text(session.prompt('more').flush().path)

    await core.scan()

    expect([await core.found('alpaca'), await core.found('walrus')]).toEqual([
      [],
      [session.sessionId],
    ])
    expect((await exportedTranscript(core, session.sessionId, 2)) === edited).toBe(true)
  })
})

describe.each<[string, (bytes: Buffer) => Buffer]>([
  ['filled with NULs', (bytes) => bytes.fill(0)],
  ['ended in NULs', (bytes) => Buffer.concat([bytes.fill(0, 700), Buffer.alloc(4096)])],
  ['cut short', (bytes) => bytes.subarray(0, bytes.indexOf('bison') - 9)],
])('a transcript that a crash %s', (_name, spoil) => {
  async function crashed() {
    const core = openCore()
    const session = core.session().prompt('alpaca').reply('bison').prompt('caribou').flush()
    const whole = text(session.path)
    await core.scan()
    fs.writeFileSync(session.path, spoil(Buffer.from(whole)))
    return { core, session, whole, id: session.sessionId }
  }

  test('is read from its copy, and can be put back', async () => {
    const { core, session, whole, id } = await crashed()
    await rebuild(core)

    expect(await core.search('"alpaca" "bison" "caribou"')).toMatchObject([
      { session: { source: 'archive' } },
    ])
    expect(await exportedTranscript(core, id)).toBe(whole)
    expect((await core.call('sessions.restore', { id })).warnings).toHaveLength(1)
    expect(text(session.path)).toBe(whole)
  })

  test('keeps its past when its agent writes on', async () => {
    const { core, session, id } = await crashed()
    session.reply('dingo').flush()

    await core.scan()

    expect(await core.found('"alpaca" "bison" "caribou" "dingo"')).toEqual([id])
    fs.rmSync(session.path)
    const restarted = await withoutMirror(core)
    expect((await restarted.call('sessions.conversation', { id })).items).toMatchObject(
      ['alpaca', 'bison', 'caribou', 'dingo'].map((word) => ({ body: { text: word } })),
    )
  })
})

describe('the database', () => {
  async function history() {
    const core = openCore()
    const [swept, forgotten] = ['alpaca', 'zanzibar'].map((word) =>
      core.session().prompt(word).flush(),
    )
    swept.subagent({ description: 'Look' }, (agent) => agent.reply('bison')).flush()
    const rollout = core.rollout().prompt('caribou').flush()
    const excluded = core
      .session({ cwd: path.join(core.home, 'private') })
      .prompt('quixotic')
      .flush()
    writeFiles(core.home, { 'private/a': '', 'code/shop/HANDOFF.md': handoffSaying('dingo') })
    await core.scan()
    await core.call('sessions.forget', { id: forgotten.sessionId })
    await core.call('projects.forget', { path: '~/private' })
    writeFiles(core.home, { 'code/shop/HANDOFF.md': handoffSaying('emu') })
    for (const { path: file } of [swept, rollout]) fs.rmSync(file)
    fs.rmSync(swept.path.replace('.jsonl', ''), { recursive: true })
    await core.scan()
    return { core, swept, rollout, excluded, file: path.join(core.places.archiveDir, 'archive.db') }
  }

  test('that is deleted under a running core is named and restored, with marks and exclusions in force', async () => {
    needsPosix('a system that deletes an open database')
    const { core, file } = await history()
    for (const name of ['archive.db', 'archive.db-wal', 'archive.db-shm', 'settings.json'])
      fs.rmSync(path.join(core.places.archiveDir, name))

    const { warnings } = await rebuild(core)

    expect(warnings).toEqual([
      { path: `${file}.damaged`, message: expect.stringContaining('missing') },
    ])
    for (const word of ['alpaca bison', 'caribou', 'dingo'])
      expect(await core.found(word), word).toHaveLength(1)
    for (const word of ['zanzibar', 'quixotic'])
      expect(filesHolding(core.places.dataDir, word)).toEqual([])
  })

  test('with one wrong letter in a row is restored, and a command says so once', async () => {
    const { core, file } = await history()
    await core.close()
    const bytes = fs.readFileSync(file)
    bytes.write('b', bytes.indexOf('dingo'))
    fs.writeFileSync(file, bytes)

    expect((await runBaton(core.home, ['doctor'])).stderr).toContain('archive.db, was damaged')
    expect((await runBaton(core.home, ['sessions'])).stderr).toBe('')
    expect(await (await withoutMirror(core)).found('dingo')).toHaveLength(1)
  })

  test('that is lost with its backups and the mirror is made again from the copies alone', async () => {
    const { core, swept, rollout, file } = await history()
    const names = async (one) =>
      (await one.call('sessions.export', { id: swept.sessionId, folder: tempFolder() })).paths
        .map((name) => path.basename(name))
        .sort()
    const before = await names(core)
    await core.close()
    fs.truncateSync(file)
    fs.rmSync(path.join(core.places.archiveDir, 'backups'), { recursive: true })

    const restarted = await withoutMirror(core)

    expect(await names(restarted)).toEqual(before)
    expect(await restarted.found('caribou')).toEqual([rollout.sessionId])
    await restarted.call('sessions.forget', { id: swept.sessionId })
    expect(
      copiesIn(core.places.archiveDir).filter((copy) => copy.includes(swept.sessionId)),
    ).toEqual([])
  })
})

test('a forget that was killed just after its mark is finished, even with no mirror', async () => {
  const core = openCore()
  const session = core.session().prompt('zanzibar').flush()
  await core.scan()
  const archive = openArchive(core.places.archiveDir)
  await archive.write(() => {
    forgetMarks.put(archive, session.sessionId, { cwd: null, startedMs: null, endedMs: null })
    owedWork.put(archive, 'purge', true)
  })
  archive.close()

  await withoutMirror(core)

  expect(filesHolding(core.places.dataDir, 'zanzibar')).toEqual([])
})

test.each([
  '{"excludedProjects": [DIR],}',
  '{"excludedProject": [DIR]}',
  '{"excludedProjects": ["/code/shoq"]}',
])('an exclusion that was typed by hand outlives the typo %s', async (typo) => {
  const core = openCore()
  const folder = JSON.stringify(path.join(core.home, 'code/shop'))
  writeFiles(core.places.archiveDir, { 'settings.json': `{"excludedProjects": [${folder}]}` })
  core.session().prompt('zanzibar').flush()
  await core.scan()

  writeFiles(core.places.archiveDir, { 'settings.json': typo.replace('DIR', folder) })

  expect(await core.scan()).toMatchObject({
    sessions: 0,
    warnings: [{ message: expect.stringContaining('settings.json') }],
  })
})

describe('a handoff version that Baton did not see', () => {
  async function stepsAfter(core: ReturnType<typeof openCore>) {
    await core.scan()
    const versions = await core.call('handoffs.list', { versions: true })
    const texts = versions.map(async ({ id }) =>
      text((await core.call('handoffs.export', { id, folder: tempFolder() })).paths[0]),
    )
    return (await Promise.all(texts)).map((one) => one.match(/(?<=^- ).*/gm)?.join(' ')).sort()
  }

  test('is rebuilt from edits, heredocs, appends and sed', async () => {
    const core = openCore()
    core
      .session()
      .prompt('go')
      .bash(`cat > HANDOFF.md <<'EOF'\n${handoffSaying('one')}EOF`, '')
      .edit('HANDOFF.md', 'one', 'two')
      .edit('HANDOFF.md', 'two', 'never', { error: 'Refused' })
      .bash('cat <<EOF >> HANDOFF.md\n- three\nEOF', '')
      .bash("sed -i 's/three/four/' HANDOFF.md", '')
      .bash('cat > HANDOFF.md <<EOF\n# Handoff\n- $(date)\nEOF', '')
      .edit('HANDOFF.md', 'four', 'unknown')
      .edit('HANDOFF.md', 'five', 'six', { originalFile: handoffSaying('five') })
      .flush()

    expect(await stepsAfter(core)).toEqual(['five', 'one', 'six', 'two', 'two four', 'two three'])
  })

  test('is worked back from the file, where the first content is unknown', async () => {
    const core = openCore()
    const session = core
      .session()
      .prompt('go')
      .edit('HANDOFF.md', 'one', 'two')
      .edit('HANDOFF.md', 'two', 'three')
      .flush()
    writeFiles(core.home, { 'code/shop/HANDOFF.md': handoffSaying('three') })
    fs.utimesSync(path.join(core.home, 'code/shop/HANDOFF.md'), new Date(), new Date(session.nowMs))

    expect(await stepsAfter(core)).toEqual(['three', 'two'])
  })
})
