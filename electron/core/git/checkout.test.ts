import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../../test/support/folders'
import { type Repo, tempRepo } from '../../../test/support/repo'
import { combineAside, commitStaged, stageAllExcept, switchBranch } from './checkout'
import { openGitWriter } from './open'
import { cloneMainBranch, fetchBranch, pushBranch, readOriginAddress } from './remote'

const USER = { name: 'dev', email: 'dev@example.com' }

const writerFor = ({ folder, environment }: Pick<Repo, 'folder' | 'environment'>) =>
  openGitWriter(folder, { platform: process.platform, env: environment })

test('writing keeps the filters, and runs hooks only for a commit', async () => {
  const repo = await tempRepo()
  await repo.commit({ '.gitattributes': '*.txt filter=upper' })
  repo.raw('branch', 'side')
  repo.raw('config', 'filter.upper.clean', 'tr a-z A-Z')
  for (const hook of ['pre-commit', 'post-checkout']) {
    writeFileSync(repo.path(`.git/hooks/${hook}`), `#!/bin/sh\necho ${hook} >> .git/ran\n`, {
      mode: 0o755,
    })
  }
  repo.write({ 'a.txt': 'one', 'private/key': 'left out' })
  const git = writerFor(repo)

  await stageAllExcept(git, ['private/'])
  await commitStaged(git, USER, 'Add')
  await switchBranch(git, 'side')

  expect(repo.raw('show', 'main:a.txt')).toBe('ONE')
  expect(repo.raw('status', '--porcelain', '--branch')).toBe('## side\n?? private/')
  expect(readFileSync(repo.path('.git/ran'), 'utf8')).toBe('pre-commit\n')
})

test('a checkout does not overwrite an ignored file, and says why it failed', async () => {
  const repo = await tempRepo()
  repo.raw('branch', 'bare', await repo.commit())
  await repo.commit({ '.env': 'theirs' })
  repo.raw('checkout', 'bare')
  repo.write({ '.git/info/exclude': '.env\n', '.env': 'mine' })

  await expect(switchBranch(writerFor(repo), 'main')).rejects.toMatchObject({
    problem: 'failed',
    message: expect.stringMatching(/^git checkout failed in .*would be overwritten/),
    lines: expect.arrayContaining(['.env']),
  })
  expect(readFileSync(repo.path('.env'), 'utf8')).toBe('mine')
})

test('combining aside moves no branch, and a conflict leaves nothing behind', async () => {
  const repo = await tempRepo()
  const fork = await repo.commit({ a: '1' })
  const [clean, conflicting] = [await repo.commit({ b: '1' }), await repo.commit({ a: 'theirs' })]
  repo.raw('checkout', '-b', 'work', fork)
  repo.raw('branch', 'stacked', await repo.commit({ a: 'mine' }))
  repo.raw('config', 'rebase.updateRefs', 'true')
  const refs = repo.raw('for-each-ref')
  const combine = (onto: string) =>
    combineAside(writerFor(repo), USER, {
      rebase: { onto, fork },
      merges: [onto],
      mergeMessage: 'Merge',
    })

  expect(repo.raw('log', '-1', '--format=%P', `${await combine(clean)}`)).toBe(clean)
  expect(await combine(conflicting)).toBeNull()
  expect(repo.raw('for-each-ref')).toBe(refs)
  expect(existsSync(repo.path('.git/worktrees'))).toBe(false)
})

test('an empty remote is cloned, pushed to and fetched from, with a space in its address', async () => {
  const source = await tempRepo()
  const address = path.join(tempFolder(), 'team memory.git')
  source.raw('init', '--bare', address)
  const git = writerFor({ ...source, folder: tempFolder() })

  expect(await cloneMainBranch(git, address)).toBe('main')
  expect(await readOriginAddress(git, 'push')).toBe(address)
  expect(await fetchBranch(git, 'main')).toBeNull()

  const commit = await source.commit()
  source.raw('remote', 'add', 'origin', address)
  await pushBranch(writerFor(source), commit, 'main')
  expect(await fetchBranch(git, 'main')).toBe(commit)
})

test("origin's address is the one that git would use, without its password", async () => {
  const repo = await tempRepo()
  const addresses = () =>
    Promise.all((['fetch', 'push'] as const).map((use) => readOriginAddress(writerFor(repo), use)))
  const [first, second] = ['https://a.invalid/x', 'https://b.invalid/x']
  expect(await addresses()).toEqual([null, null])

  repo.raw('remote', 'add', 'origin', 'https://ana:word@a.invalid/x')
  expect(await addresses()).toEqual([first, first])

  repo.raw('config', 'url.https://b.invalid.pushInsteadOf', 'https://ana:word@a.invalid')
  expect(await addresses()).toEqual([first, second])

  repo.raw('config', '--remove-section', 'url.https://b.invalid')
  repo.raw('remote', 'set-url', '--add', 'origin', second)
  expect(await addresses()).toEqual([first, `${first}, ${second}`])
})
