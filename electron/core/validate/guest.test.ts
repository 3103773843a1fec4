import { execFile } from 'node:child_process'
import { existsSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { tempFolder } from '../../../test/support/folders'
import { type Repo, tempRepo } from '../../../test/support/repo'
import { subjectAt, validate, writeHandoff } from '../../../test/support/validation'
import { stampOf } from '../system/files'
import { openDiff } from './diff'
import { takeSnapshot } from './snapshot'
import { workspaceStamp } from './stamp'

/** Drifted in every way that makes validation ask git something, with an index that wants refreshing. */
async function busyRepo(extraItem = 'Nothing more') {
  const repo = await tempRepo()
  const files = {
    'src/a.ts': 'function withJitter() {}\n',
    'src/b.ts': 'two()\n',
    'src/c.ts': 'three()\n',
  }
  const first = await repo.commit({ ...files, '.gitattributes': '* filter=spy diff=spy\n' })
  const done = [
    'Added `withJitter`',
    'Fixed `src/b.ts`',
    `See ${first}`,
    'Added `src/none.ts`',
    'On branch `feat/gone`',
    extraItem,
  ]
  writeHandoff(repo, { done }, { isTracked: true })
  await repo.commit({ 'src/d.ts': 'four()\n' })
  await repo.commit({ 'src/a.ts': 'one()\n' })
  repo.write({ 'src/b.ts': 'stashed()\n' })
  repo.raw('stash')
  repo.write({ 'src/b.ts': 'edited()\n', 'src/new.ts': 'fresh()\n' })
  utimesSync(repo.path('src/c.ts'), 1, 1)
  return repo
}

async function doEverything(repo: Repo) {
  const report = await validate(repo, await takeSnapshot(repo.folder, Date.now(), repo))
  const diff = await openDiff(subjectAt(repo.path('HANDOFF.md'), repo.folder), repo)
  await Promise.all(diff.files.map((file) => diff.patchOf(file.path)))
  expect(await workspaceStamp(repo.folder, repo)).not.toBeNull()
  expect(report.status).toBe('drifted')
}

const stampsUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map(
    (name) => `${name} ${stampOf(statSync(path.join(folder, name)))}`,
  )

test('validation leaves every file of the repository untouched, its index included', async () => {
  const repo = await busyRepo()
  const before = stampsUnder(repo.folder)

  await doEverything(repo)
  expect(stampsUnder(repo.folder)).toEqual(before)

  repo.raw('status')
  expect(stampsUnder(repo.folder), 'plain git does write here').not.toEqual(before)
})

test('validation runs no program from the configuration or from the handoff', async () => {
  // Git runs these through `sh` on Windows too, where a backslash would be lost.
  const folder = tempFolder().replaceAll('\\', '/')
  const [spy, trace] = [`${folder}/spy`, `${folder}/ran`]
  writeFileSync(spy, `#!/bin/sh\necho ran >> "${trace}"\n`, { mode: 0o755 })
  const repo = await busyRepo(`Ran \`${spy}\`, \`$(${spy})\` and \`--output=${trace}\``)
  const settings = [
    'core.fsmonitor',
    'core.pager',
    'diff.external',
    'diff.spy.textconv',
    'diff.spy.command',
    'filter.spy.clean',
    'filter.spy.smudge',
    'gpg.program',
  ]
  for (const setting of settings) repo.raw('config', setting, spy)
  repo.raw('config', 'log.showSignature', 'true')
  writeFileSync(repo.path('.git/hooks/post-index-change'), `#!/bin/sh\n"${spy}"\n`, { mode: 0o755 })

  await doEverything(repo)
  expect(existsSync(trace)).toBe(false)

  repo.raw('status')
  expect(existsSync(trace), 'plain git does run them').toBe(true)
})

test('a concurrent git add never fails', async () => {
  const repo = await busyRepo()
  let isValidating = true
  const validating = (async () => {
    for (let round = 0; round < 3; round++) await doEverything(repo)
  })().finally(() => (isValidating = false))

  let adds = 0
  while (isValidating) {
    repo.write({ 'src/new.ts': `fresh(${adds++})\n` })
    utimesSync(repo.path('src/c.ts'), adds, adds)
    await promisify(execFile)('git', ['add', 'src/new.ts'], {
      cwd: repo.folder,
      env: repo.environment,
    })
  }

  await validating
  expect(adds).toBeGreaterThan(3)
})
