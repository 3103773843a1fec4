// Each folder in test/fixtures/archives is an archive as a release wrote it, on a home that is gone.
// Never change one. When the format changes, add a folder with the same content in the new format.
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { MIGRATIONS } from '../../electron/core/archive/migrations'
import { openCore } from '../support/core'
import { tempFolder } from '../support/folders'

const ARCHIVES = path.resolve(import.meta.dirname, '../fixtures/archives')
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
