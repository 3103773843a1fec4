import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { startBaton, startServe } from '../../support/baton'
import { eventually, openCore } from '../../support/core'
import { writeFiles } from '../../support/folders'
import { KILLED_CODE, needsPosix } from '../../support/systems'

async function scannedHome() {
  const core = openCore()
  const writer = core.session().prompt('alpaca').flush()
  await core.scan()
  await core.close()
  return { ...core, writer }
}

test.each([
  ['from its first byte', 0],
  ['past its schema', 8192],
])(
  'a mirror that is corrupt %s is set aside and built again, with a notice',
  async (_name, from) => {
    const { home, places, writer } = await scannedHome()
    const bytes = readFileSync(places.mirrorPath)
    writeFileSync(places.mirrorPath, bytes.fill(0x5a, from, from + 40_000))
    rmSync(writer.path)

    const core = openCore(home)
    const { warnings } = await core.scan()

    expect(warnings).toEqual([
      { path: `${places.mirrorPath}.corrupt`, message: expect.stringContaining('set it aside') },
    ])
    expect(await core.found('alpaca')).toEqual([writer.sessionId])
    await core.call('sessions.forget', { id: writer.sessionId })
    expect(existsSync(warnings[0].path)).toBe(false)
  },
)

test('a mirror that is deleted under the running app is built again', async () => {
  needsPosix('a system that deletes an open database')
  const { home, places, writer } = await scannedHome()
  const core = openCore(home)
  core.watch()
  await eventually(async () => expect((await core.call('mirror.status', {})).hasScanned).toBe(true))

  rmSync(path.dirname(places.mirrorPath), { recursive: true })
  writer.reply('bison').flush()

  const other = openCore(home)
  await eventually(async () =>
    expect(await other.found('"alpaca" "bison"')).toEqual([writer.sessionId]),
  )
})

test.each(['archive/archive.db', 'mirror/mirror.db'])(
  '%s of a newer Baton is refused, untouched',
  async (name) => {
    const { home, places } = await scannedHome()
    const file = path.join(places.dataDir, name)
    new Sqlite(file).exec('PRAGMA user_version = 9999').close()
    const before = readFileSync(file)

    await expect(openCore(home).scan()).rejects.toMatchObject({ code: 'newer-format', path: file })

    expect(readFileSync(file).equals(before)).toBe(true)
  },
)

test('settings of a newer Baton are reported, and never written', async () => {
  const core = openCore()
  const text = '{"formatVersion": 9999, "keepCopies": "sometimes"}'
  writeFiles(core.places.archiveDir, { 'settings.json': text })

  await expect(core.call('settings.update', { editor: 'vi' })).rejects.toThrow('newer Baton')

  expect(readFileSync(path.join(core.places.archiveDir, 'settings.json'), 'utf8')).toBe(text)
})

test('a file on which the service keeps dying is skipped and named, until a scan tries again', async () => {
  const core = openCore()
  const poison = core.session().prompt('hemlock').flush()
  const sound = core.session().prompt('alpaca').flush()
  // No input is known to kill the reader, so the parser is made to die of this one.
  writeFiles(core.home, {
    'die.cjs': `const parse = JSON.parse
      JSON.parse = (text) => String(text).includes('hemlock') ? process.kill(process.pid, 'SIGKILL') : parse(text)`,
  })
  const env = { NODE_OPTIONS: '--require ./die.cjs' }
  for (let death = 0; death < 3; death++) {
    expect((await startBaton(core.home, ['serve'], { env }).finished).code).toBe(KILLED_CODE)
  }

  const server = await startServe(core.home, [], { env })
  onTestFinished(async () => void (await server.stop()))

  await eventually(async () => {
    expect(await core.call('mirror.warnings', {})).toEqual([
      { path: poison.path, message: expect.stringContaining('died three times') },
    ])
  })
  expect(await core.found('alpaca')).toEqual([sound.sessionId])
  await server.stop()
  expect(await core.scan()).toMatchObject({ sessions: 2, warnings: [] })
})
