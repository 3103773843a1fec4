import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { WritableDialect } from '../../shared/models/writing'
import { openCore } from '../support/core'
import { tempFolder } from '../support/folders'
import { sharedPath } from '../support/shared-data'

const recordings = readdirSync(sharedPath('data/recorded')).filter((name) => /^\d/.test(name))

test.each(recordings)('writes %s in every dialect', async (name) => {
  const home = tempFolder()
  const restore = [
    sharedPath('tools/restore-scenario.mjs'),
    sharedPath('data/recorded', name),
    home,
  ]
  const truth = JSON.parse(execFileSync(process.execPath, restore, { encoding: 'utf8' }))
  const { call, scan } = openCore(home)
  await scan()
  for (const dialect of WritableDialect.options) {
    const request = await call('writing.draft', { session: truth.sessionId, dialect })
    const { stamp, changes } = await call('writing.preview', request)
    const { path, handoff } = await call('writing.save', { ...request, stamp })
    expect(handoff).toMatchObject({ dialect, sessionId: truth.sessionId })

    const written = changes.map((change) => readFileSync(change.path, 'utf8')).join('\n')
    for (const secret of truth.secrets) expect(written).not.toContain(secret)
    for (const task of truth.openTodos) expect(readFileSync(path, 'utf8')).toContain(task)
    const { counts } = await call('validation.get', { target: { file: path } })
    expect(counts, dialect).toMatchObject({ broken: 0, changed: 0 })
  }
})
