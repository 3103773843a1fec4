import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { BATON, findOnPath } from '../../../scripts/tools/programs'
import { batonJson } from '../../support/baton'
import { openCore } from '../../support/core'
import { allowPrograms, environmentFor, programsFolder } from '../../support/environment'
import { tempFolder, writeFiles } from '../../support/folders'
import { startProcess } from '../../support/processes'
import { tempRepo } from '../../support/repo'
import { needsPosix } from '../../support/systems'

/** Runs `baton` behind another program, which changes what it is allowed. */
function runBehind(home: string, [program, ...front]: string[], args: string[]) {
  needsPosix('ulimit and file modes')
  const command = [...front, process.execPath, BATON, '--json', ...args]
  return startProcess(program, command, { cwd: home, env: environmentFor(home) }).finished
}

/** Root reads and writes whatever the modes say, unless it gives up that right. */
const UNPRIVILEGED =
  process.getuid?.() === 0
    ? [findOnPath('setpriv')!, '--bounding-set=-dac_override,-dac_read_search']
    : ['/usr/bin/env']

/** A limit on file size makes writes fail midway, as a full disk does, and needs no mount. */
const withRoomFor = (kilobytes: number) => [
  '/bin/sh',
  '-c',
  `ulimit -f ${kilobytes * 2} && exec "$@"`,
  'sh',
]

const noise = (bytes: number) =>
  randomBytes(bytes / 2)
    .toString('hex')
    .replace(/.{12}/g, '$& ')

async function exported(core: ReturnType<typeof openCore>, id: string) {
  const { paths } = await core.call('sessions.export', { id, folder: tempFolder(), generation: 1 })
  return fs.readFileSync(paths[0], 'utf8')
}

test('with no room for the mirror the command names it, and with room again nothing is missing', async () => {
  const core = openCore()
  const session = core
    .session()
    .prompt(`alpaca ${noise(1_500_000)}`)
    .flush()

  await core.call('settings.update', { hasSeenArchiveNotice: true })

  const { code, stderr } = await runBehind(core.home, withRoomFor(600), ['scan'])

  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/^baton: Cannot write to .*mirror\.db: .*full\.\n$/),
  ])
  expect(await core.scan()).toMatchObject({ warnings: [] })
  expect(await core.found('alpaca')).toEqual([session.sessionId])
})

test('with no room even to open a database, a command says that the disk is full', async () => {
  const core = openCore()
  core.session().prompt('alpaca').flush()
  await core.scan()
  await core.close()

  expect(await runBehind(core.home, withRoomFor(1), ['sessions'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/\.db: the disk is full/),
  })
})

test('with no room for a copy the rest goes on, and the copy is whole later', async () => {
  const core = openCore()
  const session = core
    .session()
    .prompt('alpaca')
    .raw({ type: 'ballast', data: noise(3_000_000) })
    .flush()
  const small = core.session().prompt('bison').flush()

  await core.call('settings.update', { hasSeenArchiveNotice: true })

  const { stdout } = await runBehind(core.home, withRoomFor(600), ['scan'])

  expect(JSON.parse(stdout)).toMatchObject({
    sessions: 2,
    warnings: [{ path: session.path, message: expect.stringContaining('Cannot keep a copy') }],
  })
  expect(await exported(core, small.sessionId)).toBe(fs.readFileSync(small.path, 'utf8'))
  expect((await core.scan()).warnings).toEqual([])
  expect(await exported(core, session.sessionId)).toBe(fs.readFileSync(session.path, 'utf8'))
})

test('a folder that cannot be read is reported, and its sessions do not count as deleted', async () => {
  needsPosix('file modes')
  const core = openCore()
  const session = core.session().prompt('alpaca').flush()
  await core.scan()
  fs.chmodSync(path.dirname(session.path), 0)

  const { stdout } = await runBehind(core.home, UNPRIVILEGED, ['scan'])

  fs.chmodSync(path.dirname(session.path), 0o700)
  expect(JSON.parse(stdout).warnings).toContainEqual({
    path: path.dirname(session.path),
    message: 'Cannot be read: permission denied.',
  })
  expect(await core.call('sessions.list', {})).toMatchObject([{ resumable: true }])
})

test('a read-only data folder is named, and a handoff can still be shown', async () => {
  const { home, places } = openCore()
  writeFiles(home, { 'HANDOFF.md': '# Handoff\n\n## Next steps\n- Go on\n' })
  fs.mkdirSync(places.dataDir, { recursive: true, mode: 0o700 })
  fs.chmodSync(places.dataDir, 0o500)

  const scan = await runBehind(home, UNPRIVILEGED, ['scan'])
  const show = await runBehind(home, UNPRIVILEGED, ['show', 'HANDOFF.md'])

  expect([scan.code, scan.stderr]).toEqual([
    1,
    expect.stringMatching(/^baton: Cannot open .*\.db: permission denied/),
  ])
  expect(JSON.parse(show.stdout)).toMatchObject({ nextSteps: [{ text: 'Go on' }] })
})

test('named pipes and link loops are reported, and the rest is read', async () => {
  needsPosix('mkfifo')
  const core = openCore()
  const folder = path.dirname(core.session().prompt('alpaca').flush().path)
  const project = path.join(core.home, 'code/shop')
  fs.mkdirSync(project, { recursive: true })
  const pipes = [
    path.join(folder, 'pipe.jsonl'),
    path.join(project, 'HANDOFF.md'),
    path.join(core.places.claudeDir, 'history.jsonl'),
  ]
  const loops = [path.join(folder, 'loop.jsonl'), path.join(project, 'handoff-2.md')]
  execFileSync('mkfifo', pipes)
  for (const loop of loops) fs.symlinkSync(loop, loop)
  fs.symlinkSync(folder, path.join(folder, 'back'))

  const { sessions, warnings } = await core.scan()

  expect(sessions).toBe(1)
  expect(warnings.map(({ path }) => path).sort()).toEqual([...pipes, ...loops].sort())
})

test('files that vanish while they are being read cost nothing else', async () => {
  const core = openCore()
  const sessions = ['alpaca', 'bison', 'caribou'].map((word) => {
    const session = core.session().prompt(word)
    for (let count = 0; count < 100; count++)
      session.raw({ type: 'ballast', data: 'x'.repeat(100_000) })
    return session.prompt(`${word} ends`).flush()
  })
  const deleted = sessions.slice(1)
  core.subscribe((event) => {
    if (event.type === 'changed') for (const { path } of deleted) fs.rmSync(path, { force: true })
  })

  await core.scan()

  expect((await core.scan()).warnings).toEqual([])
  expect(await core.found('"caribou ends"')).toEqual([sessions[2].sessionId])
  expect(await core.found('"alpaca ends"')).toEqual([sessions[0].sessionId])
})

test('a git that hangs is given up on and named, and handoffs are still read', async () => {
  needsPosix()
  const core = openCore()
  const repo = await tempRepo(path.join(core.home, 'shop'))
  await repo.commit(
    { 'HANDOFF.md': '# Handoff\n\n## Next steps\n- Go on\n' },
    { at: '2025-01-01T09:00Z' },
  )
  fs.utimesSync(repo.path('HANDOFF.md'), 0, 0)
  core.session({ cwd: repo.folder }).prompt('alpaca').flush()
  allowPrograms(core.home, 'sleep')
  fs.writeFileSync(path.join(programsFolder(core.home), 'git'), '#!/bin/sh\nexec sleep 600\n', {
    mode: 0o755,
  })

  expect(await batonJson(core.home, ['scan'])).toMatchObject({
    sessions: 1,
    handoffs: 1,
    warnings: [{ path: repo.folder, message: expect.stringContaining('gave no answer') }],
  })
})

test('a clock that jumps back hides no change, and one that jumps ahead deletes nothing', async () => {
  let nowMs = Date.now()
  const core = openCore(undefined, () => nowMs)
  const session = core.session().prompt('alpaca').flush()
  await core.scan()

  nowMs = Date.parse('2001-01-01T00:00Z')
  session.at(nowMs).prompt('bison').flush()
  fs.utimesSync(session.path, new Date(nowMs), new Date(nowMs))
  await core.scan()
  nowMs = Date.parse('2090-01-01T00:00Z')
  await core.scan()

  const { items } = await core.call('sessions.conversation', { id: session.sessionId })
  expect(items).toMatchObject([{ body: { text: 'alpaca' } }, { body: { text: 'bison' } }])
  expect(await exported(core, session.sessionId)).toBe(fs.readFileSync(session.path, 'utf8'))
})

test('past a limit only that line or file is refused, under a memory cap', async () => {
  const core = openCore()
  const sessions = [
    `{"type":"user","message":{"content":"${'x'.repeat(65 * 2 ** 20)}"}}`,
    `{"type":"user","message":[${'{},'.repeat(10_000_000)}{}]}`,
    `{"type":"assistant","message":{"content":[{"type":"tool_use","input":{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}}]}}`,
  ].map((line) => {
    const session = core.session().prompt('before').flush()
    fs.appendFileSync(session.path, `${line}\n`)
    return session.prompt('afterwards').flush()
  })
  writeFiles(core.home, { 'code/shop/HANDOFF.md': '- item\n'.repeat(400_000) })
  await core.call('settings.update', { keepCopies: false })

  const { warnings } = await batonJson(core.home, ['scan'], {
    env: { NODE_OPTIONS: '--max-old-space-size=128' },
  })

  expect(Object.fromEntries(warnings.map(({ path, message }) => [path, message]))).toEqual({
    [sessions[0].path]: expect.stringContaining('longer than 64 MB'),
    [sessions[1].path]: expect.stringContaining('too many nested parts'),
    [path.join(core.home, 'code/shop/HANDOFF.md')]: expect.stringContaining('over 2 MB'),
  })
  expect(await core.found('afterwards')).toHaveLength(3)
  expect(
    (await core.call('sessions.conversation', { id: sessions[2].sessionId })).items,
  ).toHaveLength(3)
})
