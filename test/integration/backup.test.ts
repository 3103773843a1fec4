import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import {
  copiesIn,
  exportedTranscript,
  filesHolding,
  filesUnder,
  handoffSaying,
  HARMS,
} from '../support/archive'
import { batonJson, runBaton } from '../support/baton'
import { openCore } from '../support/core'
import { tempFolder, writeFiles } from '../support/folders'
import { tempRepo } from '../support/repo'

const stamps = (files: string[]) => files.map((file) => `${file} ${fs.statSync(file).mtimeMs}`)

function twoComputers() {
  const [old, fresh, folder] = [openCore(), openCore(), path.join(tempFolder(), 'backup')]
  return {
    old,
    fresh,
    folder,
    backUp: (core = old) => core.call('archive.backUp', { folder }),
    importInto: (core = fresh) => core.call('archive.import', { folder }),
  }
}

test('a backup adds only what is new, and an import any number of times adds it once', async () => {
  const { old, fresh, folder, backUp, importInto } = twoComputers()
  const [grows, rests] = ['alpaca', 'bison'].map((word) => old.session().prompt(word).flush())
  writeFiles(old.home, { 'code/shop/HANDOFF.md': handoffSaying('caribou') })
  expect(await batonJson(old.home, ['backup', folder])).toMatchObject({ sessions: 2, handoffs: 1 })
  expect(await batonJson(fresh.home, ['import', folder])).toMatchObject({
    sessions: 2,
    handoffs: 1,
  })
  const resting = () => stamps(copiesIn(folder).filter((file) => file.includes(rests.sessionId)))
  const [before, size] = [resting(), fs.statSync(grows.path).size]

  grows.bash('ls', 'dingo').flush()
  const added = {
    sessions: 1,
    handoffs: 0,
    bytes: fs.statSync(grows.path).size - size,
    warnings: [],
  }
  expect(await backUp()).toMatchObject(added)
  const untouched = stamps(filesUnder(folder))
  expect(await importInto()).toMatchObject(added)
  expect(await importInto()).toMatchObject({ sessions: 0, handoffs: 0, bytes: 0 })
  expect(await importInto(old)).toMatchObject({ sessions: 0, handoffs: 0, bytes: 0 })

  expect([resting(), stamps(filesUnder(folder))]).toEqual([before, untouched])
  expect(await fresh.scan()).toMatchObject({ sessions: 2, handoffs: 1, warnings: [] })
  expect(await fresh.found('dingo')).toEqual([grows.sessionId])
  expect(copiesIn(fresh.places.archiveDir)).toHaveLength(2)
  expect(await exportedTranscript(fresh, grows.sessionId)).toBe(fs.readFileSync(grows.path, 'utf8'))
})

test('what either computer forgot leaves the backup and stays out of both', async () => {
  const { old, fresh, folder, backUp, importInto } = twoComputers()
  const [there, here] = ['zanzibar', 'quixotic', 'alpaca'].map((word) =>
    old.session().prompt(word).flush(),
  )
  old
    .session({ cwd: path.join(old.home, 'private') })
    .prompt('xylem')
    .flush()
  writeFiles(old.home, { 'private/HANDOFF.md': handoffSaying('xylem') })
  await backUp()
  await old.call('projects.forget', { path: '~/private' })
  await importInto(old)
  await backUp()
  await importInto()
  await old.call('sessions.forget', { id: there.sessionId })
  await fresh.call('sessions.forget', { id: here.sessionId })

  await backUp()
  await importInto()

  for (const place of [folder, old.places.dataDir])
    expect([...filesHolding(place, 'zanzibar'), ...filesHolding(place, 'xylem')]).toEqual([])
  for (const word of ['zanzibar', 'quixotic', 'xylem'])
    expect(filesHolding(fresh.places.dataDir, word)).toEqual([])
  expect(await fresh.call('sessions.list', {})).toHaveLength(1)
})

test('an empty archive takes nothing from a backup that it is written to', async () => {
  const { old, fresh, backUp, importInto } = twoComputers()
  old.session().prompt('alpaca').flush()
  await backUp()

  await backUp(fresh)

  expect(await importInto()).toMatchObject({ sessions: 1 })
})

test('an older generation from a backup does not hide the newer', async () => {
  const { old, backUp, importInto } = twoComputers()
  const session = old.session().prompt('alpaca').flush()
  fs.utimesSync(session.path, 1000, 1000)
  await backUp()
  await old.call('archive.deleteCopies', {})
  fs.writeFileSync(session.path, '')
  session.prompt('bison').flush()
  await old.scan()
  fs.rmSync(session.path)

  await importInto(old)

  expect(await old.found('bison')).toEqual([session.sessionId])
  expect((await old.call('sessions.get', { id: session.sessionId })).generations).toHaveLength(2)
})

test.each(['before', 'after'])(
  'imported sessions join a clone that is added %s the import, and are recovered there',
  async (when) => {
    const { old, fresh, backUp, importInto } = twoComputers()
    const repo = await tempRepo(path.join(old.home, 'code/shop'))
    await repo.commit({ 'src/a.ts': 'one\n' })
    const stranger = await tempRepo(path.join(fresh.home, 'shop'))
    await stranger.commit({ 'other.ts': 'other\n' })
    const clone = path.join(fresh.home, 'work/store')
    execFileSync('git', ['clone', '-q', repo.folder, clone])
    const { sessionId: id } = old
      .session({ cwd: repo.path('src') })
      .prompt('Round the taxes')
      .edit('a.ts', 'one', 'two')
      .bash('npm test')
      .flush()
    await backUp()
    await old.close()
    fs.rmSync(repo.folder, { recursive: true })
    await fresh.call('projects.add', { path: stranger.folder })

    if (when === 'after') await importInto()
    await fresh.call('projects.add', { path: clone })
    await importInto()

    expect(await fresh.call('sessions.list', { project: clone })).toMatchObject([{ id }])
    expect(await fresh.call('projects.list', {})).toHaveLength(2)
    const { prompt } = await fresh.call('recovery.get', { id })
    expect(prompt).toMatch(/work[\\/]store[^]*Round the taxes/)
  },
)

test('a damaged backup is named and still read, and the next backup mends it', async () => {
  const { old, fresh, folder, backUp, importInto } = twoComputers()
  const [harmed] = ['alpaca', 'bison'].map((word) => old.session().prompt(word).flush())
  await backUp()
  const copy = copiesIn(folder).find((file) => file.includes(harmed.sessionId))!
  HARMS['a flipped bit'](copy, 0.5)
  HARMS['a cut'](path.join(folder, 'archive.db'), 0.5)

  expect((await importInto()).warnings.map((warning) => warning.path)).toEqual([
    path.join(folder, 'archive.db'),
    copy,
  ])
  expect(await fresh.found('bison')).toHaveLength(1)

  await backUp()
  expect(await importInto()).toMatchObject({ sessions: 1, warnings: [] })
  expect(await exportedTranscript(fresh, harmed.sessionId)).toBe(
    fs.readFileSync(harmed.path, 'utf8'),
  )
})

test('the archive folder of the first release can be imported as it is', async () => {
  const { fresh, folder, importInto } = twoComputers()
  fs.cpSync(path.resolve(import.meta.dirname, '../fixtures/archives/format-1'), folder, {
    recursive: true,
  })

  expect(await importInto()).toMatchObject({ sessions: 1, handoffs: 2, warnings: [] })
  expect(await fresh.found('"subagent finding"')).toEqual(['kept'])
})

test('a folder that cannot serve is refused in plain words, and left alone', async () => {
  const { home, places } = openCore()
  writeFiles(home, { file: '', 'taken/copies/mine': '' })
  const refusals = [
    ['backup', 'file', 'it is a file'],
    ['backup', 'taken', 'it holds copies'],
    ['backup', path.join(places.archiveDir, 'inner'), "Baton's own folder"],
    ['import', 'taken', 'it has no archive.db'],
    ['import', 'nowhere', 'it is not a folder'],
  ]

  for (const [command, folder, cause] of refusals)
    expect(await runBaton(home, [command, folder])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    })

  expect(fs.readdirSync(path.join(home, 'taken'))).toEqual(['copies'])
})
