import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { batonJson } from '../support/baton'
import { openCore } from '../support/core'
import { tempFolder } from '../support/folders'
import { sharedPath } from '../support/shared-data'

test('every planted query of a 100 MB corpus ranks its session or handoff first', async () => {
  const home = path.join(tempFolder(), 'home')
  execFileSync(process.execPath, [
    sharedPath('tools/make-corpus.mjs'),
    '--out',
    home,
    '--size-mb',
    '100',
  ])
  const corpus = JSON.parse(readFileSync(path.join(home, 'queries.json'), 'utf8'))
  const planted = corpus.queries.filter(({ kind }) => kind !== 'common')
  expect(planted.length).toBeGreaterThan(30)

  expect(await batonJson(home, ['scan'])).toMatchObject({
    sessions: corpus.sessions,
    projects: corpus.projects,
  })

  const core = openCore(home)
  for (const { query, expectedSessionId, expectedFile } of planted) {
    const [first] = await core.search(query)
    const expected = expectedFile
      ? { handoff: { path: path.join(home, expectedFile) } }
      : { id: expectedSessionId }
    expect.soft(first, query).toMatchObject(expected)
    expect.soft(first?.highlights.length, query).toBeGreaterThan(0)
  }
})
