// Each folder in test/fixtures/archives is an archive as a release wrote it, on a home that is gone.
// Each file in test/fixtures/mirrors is a mirror, likewise.
// Never change one. When the format changes, add a folder with the same content in the new format.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { gunzipSync } from 'node:zlib'
import { describe, expect, onTestFinished, test } from 'vitest'
import { MIGRATIONS } from '../../electron/core/archive/migrations'
import * as RECORD_KINDS from '../../electron/core/archive/record-kinds'
import { openArchive } from '../../electron/core/archive/open'
import { MIRROR_VERSION } from '../../electron/core/db/schema'
import { openDatabase } from '../../electron/core/system/database'
import { openCore } from '../support/core'
import { tempFolder } from '../support/folders'

const ARCHIVES = path.resolve(import.meta.dirname, '../fixtures/archives')
const MIRRORS = path.resolve(import.meta.dirname, '../fixtures/mirrors')
const NOW_MS = Date.parse('2026-03-03T09:00Z')

test('every format has its sample', () => {
  expect(readdirSync(ARCHIVES).sort()).toEqual(MIGRATIONS.map((_, at) => `format-${at + 1}`).sort())
})

describe.each(readdirSync(ARCHIVES))('%s', (name) => {
  async function opened() {
    const core = openCore(tempFolder(), () => NOW_MS)
    cpSync(path.join(ARCHIVES, name), core.places.archiveDir, { recursive: true })
    core.session({ sessionId: 'forgotten' }).prompt('still on disk').flush()
    expect((await core.scan()).warnings).toEqual([])
    return core
  }

  test('gives its transcripts, generations, versions and fragments', async () => {
    const core = await opened()

    for (const word of [
      'rounding',
      'subagent finding',
      'fragment',
      'first version',
      'second version',
    ]) {
      expect(await core.found(`"${word}"`), word).toHaveLength(1)
    }
    const stored = readdirSync(path.join(ARCHIVES, name), { recursive: true, encoding: 'utf8' })
    for (const generation of [1, 2]) {
      const { paths } = await core.call('sessions.export', {
        id: 'kept',
        folder: tempFolder(),
        generation,
      })
      const copy = stored.find((file) => file.endsWith(`kept.jsonl.${generation}.gz`))!
      expect(readFileSync(paths[0])).toEqual(
        gunzipSync(readFileSync(path.join(ARCHIVES, name, copy))),
      )
    }
  })

  test("gives the user's settings, marks, drafts and checkpoints", async () => {
    const core = await opened()

    expect(await core.call('settings.get', {})).toMatchObject({
      problem: null,
      settings: { editor: 'vim', archiveCapMb: 900, pinnedProjects: ['/srv/sample/shop'] },
    })
    expect(await core.call('sessions.list', {})).toMatchObject([{ id: 'kept', isDismissed: true }])
    expect((await core.call('recovery.get', { id: 'kept' })).prompt).toContain('My own line.')
    expect(await core.call('checkpoints.list', { session: 'kept' })).toHaveLength(1)
  })
})

describe('the records of format 1', () => {
  const kinds = new Map(Object.values(RECORD_KINDS).map((records) => [records.kind, records]))
  const samples = JSON.parse(readFileSync(path.join(ARCHIVES, '../record-samples.json'), 'utf8'))

  function copyOfFixture() {
    const folder = tempFolder()
    cpSync(path.join(ARCHIVES, 'format-1'), folder, { recursive: true })
    const archive = openArchive(folder)
    onTestFinished(() => archive.close())
    return archive
  }

  test('are each of a listed kind, and read back whole', () => {
    const archive = copyOfFixture()
    for (const [kind, value] of Object.entries(samples))
      archive.run(
        'INSERT INTO records VALUES (?, ?, NULL, NULL, ?)',
        kind,
        'sample',
        JSON.stringify(value),
      )

    expect(Object.keys(samples).sort()).toEqual([...kinds.keys()].sort())
    for (const { kind, key, value } of archive.all('SELECT * FROM records'))
      expect({ [kind]: kinds.get(kind)?.get(archive, key) }).toMatchObject({
        [kind]: JSON.parse(value),
      })
  })

  test('a damaged one is named', () => {
    const archive = copyOfFixture()
    archive.run('UPDATE records SET value = \'{"promptCount":"one"}\' WHERE kind = \'dismissal\'')

    expect(() => RECORD_KINDS.dismissals.get(archive, 'kept')).toThrow(
      /archive\.db: its dismissal record for kept is damaged/,
    )
  })
})

test('a mirror of format 3 has its transcripts read again, also those that only a copy holds', async () => {
  const before = openCore()
  const [kept, deleted] = ['walnut', 'pecan'].map((word) => before.session().prompt(word).flush())
  await before.scan()
  rmSync(deleted.path)
  await before.scan()
  await before.close()
  const mirror = openDatabase(before.places.mirrorPath)
  mirror.exec(`UPDATE files SET title = 'Misread', facts = json_remove(facts, '$.queue');
    PRAGMA user_version = 3`)
  mirror.close()

  const core = openCore(before.home)
  await core.scan()

  const titles = (await core.call('sessions.list', {})).map(({ title }) => title)
  expect(titles.sort()).toEqual(['pecan', 'walnut'])
  expect(await core.search('walnut')).toMatchObject([{ id: kept.sessionId, matchCount: 1 }])
})

test('a mirror of format 3 is brought up to date with progress, and answers all the while', async () => {
  const before = openCore()
  const ids = ['walnut', 'pecan'].map(
    (word) =>
      before
        .session()
        .prompt(`crack the ${word}`)
        .raw({ type: 'progress', data: 'x'.repeat(9e6) })
        .flush().sessionId,
  )
  await before.scan()
  await before.close()
  const mirror = openDatabase(before.places.mirrorPath)
  mirror.exec(
    'DROP TABLE passages; DROP TABLE passageIndex; DROP TABLE words; PRAGMA user_version = 3',
  )
  mirror.close()

  const core = openCore(before.home)
  const stages: unknown[] = []
  core.subscribe((event) => event.type === 'progress' && stages.push(event.progress?.stage))
  let isDone = false
  const scan = core.scan().finally(() => (isDone = true))
  let answersMeanwhile = 0
  for (; !isDone; await setImmediate()) {
    expect((await core.found('where did we crack nuts')).sort()).toEqual(ids.sort())
    answersMeanwhile += Number(stages.at(-1) === 'indexing')
  }
  await scan

  expect(answersMeanwhile).toBeGreaterThan(0)
  expect(await core.found('wlanut')).toHaveLength(1)
})

test('a mirror of this format is searched without an index that was added for speed', async () => {
  const core = openCore()
  const session = core.session().prompt('Crack the walnut').reply('The almond is next.').flush()
  await core.scan()
  const mirror = openDatabase(core.places.mirrorPath)
  mirror.exec('DROP INDEX proseInOrder')
  mirror.close()

  expect(await core.found('walnut almond')).toEqual([session.sessionId])
})

test('a dismissal holds when an upgrade finds more prompts, and ends with the next one', async () => {
  const before = openCore()
  const session = before.session().prompt('Go').midTurnPrompt('and on').bash('make').flush()
  await before.scan()
  const mirror = openDatabase(before.places.mirrorPath)
  mirror.exec("UPDATE files SET facts = json_set(facts, '$.promptCount', 1)")
  await before.call('endings.dismiss', { id: session.sessionId })
  await before.close()
  mirror.exec('PRAGMA user_version = 3')
  mirror.close()

  const core = openCore(before.home)
  await core.scan()
  expect(await core.call('sessions.list', {})).toMatchObject([
    { promptCount: 2, isDismissed: true },
  ])

  session.prompt('Again').flush()
  await core.scan()
  expect(await core.call('sessions.list', {})).toMatchObject([{ needsRecovery: true }])
})

describe.each(readdirSync(MIRRORS))('the mirror %s', (name) => {
  function opened() {
    const core = openCore(tempFolder(), () => NOW_MS)
    mkdirSync(path.dirname(core.places.mirrorPath), { recursive: true })
    writeFileSync(core.places.mirrorPath, gunzipSync(readFileSync(path.join(MIRRORS, name))))
    return core
  }

  test('keeps a session of which nothing else is left', async () => {
    const core = opened()
    await core.scan()

    expect(await core.call('sessions.list', {})).toMatchObject([
      { id: 'absent-parent' },
      { id: 'uncopied', source: 'mirror', title: 'Fix the rounding' },
    ])
    expect(await core.found('rounding')).toEqual(['uncopied'])
    expect(await core.search('pecans')).toMatchObject([
      { id: 'absent-parent', project: '/srv/sample/blog' },
    ])
  })

  test('answers at once, and forgives a slip when it has been brought up to date', async () => {
    const core = opened()

    expect(await core.found('where was the rounding tedious')).toEqual(['uncopied'])
    await core.scan()
    expect(await core.found('rounded')).toEqual(['uncopied'])
    expect(await core.found('pecnas')).toEqual(['absent-parent'])
  })

  test('gives such sessions to the archive, so that they outlive it', async () => {
    const core = opened()

    await core.call('mirror.scan', { rebuild: true })

    expect(await core.call('sessions.list', {})).toMatchObject([
      { id: 'absent-parent' },
      { id: 'uncopied', source: 'mirror', title: 'Fix the rounding' },
    ])
    expect(await core.search('pecans')).toMatchObject([
      { id: 'absent-parent', project: '/srv/sample/blog' },
    ])
  })

  test('gets the schema of a new one', async () => {
    const [upgraded, fresh] = await Promise.all(
      [opened(), openCore()].map(async (core) => {
        await core.scan()
        const mirror = openDatabase(core.places.mirrorPath)
        const schema = mirror.all('SELECT name, sql FROM sqlite_schema ORDER BY name')
        const version = mirror.formatVersion()
        mirror.close()
        return { schema, version }
      }),
    )

    expect(upgraded).toEqual({ schema: fresh.schema, version: MIRROR_VERSION })
  })
})
