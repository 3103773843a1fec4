import { execFileSync } from 'node:child_process'
import { chownSync, existsSync, readFileSync, rmSync, utimesSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../../test/support/folders'
import { tempRepo } from '../../../test/support/repo'
import { openGit } from './open'
import { runGit } from './runner'

test('a silent non-zero exit fails unless it is accepted', async () => {
  const repo = await tempRepo()
  const [older, newer] = [await repo.commit(), await repo.commit()]
  const question = ['merge-base', '--is-ancestor', newer, older]

  await expect(runGit(repo.git, question)).rejects.toMatchObject({ code: 'git', problem: 'failed' })
  expect(await runGit(repo.git, question, { accept: [0, 1] })).toBe('')
})

test('says what is wrong with the folder or the machine', async () => {
  const folder = tempFolder()
  const problem = (git) => runGit(git, ['status']).catch((error) => error.problem)

  expect(await problem(openGit(folder))).toBe('not-a-repository')
  expect(await problem(openGit(path.join(folder, 'gone')))).toBe('missing-folder')
  expect(await problem(openGit(folder, { environment: { PATH: folder } }))).toBe('no-git')
})

// Only root can give a folder away.
test.runIf(process.getuid?.() === 0)("reports another user's repository", async () => {
  const repo = await tempRepo()
  chownSync(repo.folder, 12345, 12345)

  await expect(runGit(repo.git, ['status'])).rejects.toMatchObject({ problem: 'dubious-ownership' })
})

test('reading leaves the index alone and runs no configured program', async () => {
  const repo = await tempRepo()
  await repo.commit({ 'a.txt': 'one', 'b.txt': 'same', '.gitattributes': '*.txt filter=x diff=x' })
  const marker = path.join(tempFolder(), 'ran').replaceAll('\\', '/')
  for (const key of ['core.fsmonitor', 'filter.x.clean', 'diff.x.textconv', 'diff.external']) {
    repo.raw('config', key, `touch '${marker}'; cat`)
  }
  repo.raw('config', 'filter.x.required', 'true')
  repo.write({ 'a.txt': 'two' })
  utimesSync(repo.path('b.txt'), 1, 1)
  const index = readFileSync(repo.path('.git/index'))

  await runGit(repo.git, ['status'])
  await runGit(repo.git, ['log', '-p'])
  expect(await runGit(repo.git, ['diff', 'HEAD'])).toContain('+two')

  expect(existsSync(marker)).toBe(false)
  expect(readFileSync(repo.path('.git/index'))).toEqual(index)
  repo.raw('status')
  expect(existsSync(marker)).toBe(true)
})

test('an option posing as a revision writes nothing', async () => {
  const repo = await tempRepo()
  await repo.commit()

  await expect(runGit(repo.git, ['log', '--output=written'])).rejects.toMatchObject({ code: 'git' })
  expect(existsSync(repo.path('written'))).toBe(false)
})

test.skipIf(process.platform === 'win32')('a hanging git is stopped', async () => {
  const repo = await tempRepo()
  rmSync(repo.path('.git/config'))
  execFileSync('mkfifo', [repo.path('.git/config')])
  const git = openGit(repo.folder, { environment: repo.environment, timeoutMs: 200 })

  await expect(runGit(git, ['log'])).rejects.toMatchObject({ problem: 'timeout' })
  await expect(
    runGit({ ...repo.git, signal: AbortSignal.timeout(50) }, ['log']),
  ).rejects.toMatchObject({
    name: 'TimeoutError',
  })
})
