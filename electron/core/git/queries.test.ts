import { expect, test } from 'vitest'
import { tempRepo } from '../../../test/support/repo'
import { currentBranch, defaultBranch, isBranchName } from './branches'
import { commitDetails, lastCommitTimeMs, recentCommits } from './commits'
import { isTracked, trackedFiles } from './files'
import { fileVersions } from './history'
import { installedGitVersion } from './layout'
import { blobAt, isPathInHead, readBlobs, resolveCommit } from './objects'
import { headRelation, isAncestor, oldestCommit } from './reachability'
import { readStatus } from './status'
import { pathsWithNewContent } from './tree-diff'

test('a repository without commits answers every query', async () => {
  const { git } = await tempRepo()

  expect(await readStatus(git)).toEqual({ branch: 'main', head: null, files: [] })
  expect(await recentCommits(git, 5)).toEqual([])
  expect(await fileVersions(git, ['HANDOFF.md'], { limit: 5 })).toEqual([])
  expect(await trackedFiles(git)).toEqual([])
  expect(await currentBranch(git)).toBe('main')
  expect(await oldestCommit(git)).toBeNull()
  expect(await resolveCommit(git, 'HEAD')).toBeNull()
  expect((await headRelation(git, 'abc1234')).relation).toBe('missing')
})

test('status names each change, with odd names intact', async () => {
  const repo = await tempRepo()
  const head = await repo.commit({ 'a b.ts': 'a', 'old.ts': 'moved', 'gone.ts': 'g' })
  repo.raw('mv', 'old.ts', '新 name.ts')
  repo.write({ 'a b.ts': 'b', 'gone.ts': null, 'new/deep/x.ts': 'x', 'staged.ts': 's' })
  repo.raw('add', 'staged.ts')

  expect(await readStatus(repo.git)).toEqual({
    branch: 'main',
    head,
    files: [
      { path: 'a b.ts', state: 'modified', renamedFrom: null },
      { path: 'gone.ts', state: 'deleted', renamedFrom: null },
      { path: 'staged.ts', state: 'added', renamedFrom: null },
      { path: '新 name.ts', state: 'renamed', renamedFrom: 'old.ts' },
      { path: 'new/deep/x.ts', state: 'untracked', renamedFrom: null },
    ],
  })
  expect(await trackedFiles(repo.git)).toEqual(['a b.ts', 'gone.ts', 'staged.ts', '新 name.ts'])
})

test('recent commits cover other branches and a detached HEAD', async () => {
  const repo = await tempRepo()
  const first = await repo.commit({ a: '1' }, 'First')
  await repo.commit({ a: '2' }, 'On main')
  repo.raw('checkout', '--detach', first)
  await repo.commit({ a: '3' }, 'Detached')

  const commits = await recentCommits(repo.git, 3)
  expect(commits.map(({ subject }) => subject)).toEqual(['Detached', 'On main', 'First'])
  expect(commits[2]).toEqual({
    sha: first,
    subject: 'First',
    author: 'dev',
    at: Date.parse('2026-01-05T09:00:00Z'),
  })
  expect((await readStatus(repo.git)).branch).toBeNull()
})

test('commit details hold the body and line counts', async () => {
  const repo = await tempRepo()
  const sha = await repo.commit({ 'é.ts': '1\n2\n', 'b.bin': Uint8Array.of(0, 1) }, 'Add\n\nWhy.')

  expect(await commitDetails(repo.git, sha.slice(0, 8))).toMatchObject({
    sha,
    body: 'Why.',
    files: [
      { path: 'b.bin', added: null, removed: null },
      { path: 'é.ts', added: 2, removed: 0 },
    ],
  })
  await expect(commitDetails(repo.git, 'f'.repeat(40))).rejects.toMatchObject({ code: 'not-found' })
})

test('each content of a file is one version, dated by its first commit', async () => {
  const repo = await tempRepo()
  const one = await repo.commit({ '[a].md': 'one', 'a.md': 'not asked for' })
  const two = await repo.commit({ '[a].md': 'two' })
  repo.raw('checkout', '-b', 'side')
  const three = await repo.commit({ '[a].md': 'three, the longest' })
  repo.raw('checkout', 'main')
  await repo.commit({ '[a].md': 'one' })

  const versions = await fileVersions(repo.git, ['[a].md'], { limit: 9 })
  expect(versions.map(({ commit }) => commit)).toEqual([three, two, one])
  expect(await fileVersions(repo.git, ['[a].md'], { limit: 1 })).toHaveLength(1)

  const blobs = await readBlobs(repo.git, ['0'.repeat(40), ...versions.map(({ blob }) => blob)], 5)
  expect([...blobs.values()].map(String)).toEqual(['two', 'one'])
})

test('a commit is the same as HEAD, behind it, or off its line', async () => {
  const repo = await tempRepo()
  const first = await repo.commit({ a: '1' })
  const original = await repo.commit({ a: '2' })
  const amended = await repo.amend({ a: '3' })

  expect(await headRelation(repo.git, amended)).toMatchObject({ relation: 'same', commitsSince: 0 })
  expect(await headRelation(repo.git, first.slice(0, 7))).toEqual({
    commit: first,
    relation: 'ancestor',
    commitsSince: 1,
  })
  expect(await isAncestor(repo.git, first, amended)).toBe(true)
  expect(await isAncestor(repo.git, amended, amended)).toBe(true)
  expect(await isAncestor(repo.git, original, amended)).toBe(false)
  expect((await headRelation(repo.git, original)).relation).toBe('diverged')
  expect((await headRelation(repo.git, 'f'.repeat(40))).relation).toBe('missing')
})

test('a path is in HEAD or not, and is dated by its own last commit', async () => {
  const repo = await tempRepo()
  await repo.commit({ '[a].md': 'one' }, { at: '2026-02-01T10:00:00Z' })
  await repo.commit({ 'a.md': 'later', 'b.md': 'later' }, { at: '2026-02-02T10:00:00Z' })
  repo.write({ '[b].md': 'staged' })
  repo.raw('add', '--all')

  expect(await isPathInHead(repo.git, '[a].md')).toBe(true)
  expect(await isPathInHead(repo.git, '[b].md')).toBe(false)
  expect(await isTracked(repo.git, '[b].md')).toBe(true)
  expect(await isTracked(repo.git, '[ab].md')).toBe(false)
  expect(await lastCommitTimeMs(repo.git, '[a].md')).toBe(Date.parse('2026-02-01T10:00:00Z'))
  expect(await lastCommitTimeMs(repo.git, '[b].md')).toBeNull()
})

test('the version is that of the installed git', async () => {
  const repo = await tempRepo()

  expect(repo.raw('version')).toContain(await installedGitVersion(repo.git))
  expect(await installedGitVersion(repo.git)).toMatch(/^git version \d+\.\d+\.\d+/)
})

test('a branch name is one that git takes as it stands, and never an option', async () => {
  const { git } = await tempRepo()

  for (const name of ['main', 'dev/é#1']) expect(await isBranchName(git, name)).toBe(true)
  for (const name of ['', '-f', '+main', 'HEAD', 'refs/x', 'a..b', 'a b', 'a//b', '/a', 'a:b']) {
    expect([name, await isBranchName(git, name)]).toEqual([name, false])
  }
})

test('new line endings are no new content, and new bytes in a binary file are', async () => {
  const repo = await tempRepo()
  await repo.commit({ crlf: 'a\n', text: 'a\n', binary: Uint8Array.of(0, 1) })
  repo.write({ crlf: 'a\r\n', text: 'b\n', binary: Uint8Array.of(0, 2) })

  const differing = await pathsWithNewContent(repo.git, ['crlf', 'text', 'binary'])
  expect([...differing]).toEqual(['binary', 'text'])
})

test("a file's id is the one that git gives, also for a submodule or an odd name", async () => {
  const repo = await tempRepo()
  const blob = await repo.commit({ a: '1' }).then(() => repo.raw('rev-parse', 'HEAD:a'))
  const files = [
    '新 folder/a b.md',
    'deep/er/x',
    ...(process.platform === 'win32' ? [] : ['a\nb/c']),
  ]
  for (const file of files) repo.raw('update-index', '--add', '--cacheinfo', '100644', blob, file)
  repo.raw('update-index', '--add', '--cacheinfo', '160000', 'a'.repeat(40), 'deep/module')
  repo.raw('commit', '--message', 'Add')
  const asked = ['a', ...files, 'deep/module', 'deep/none', 'none/a', 'a/a']

  expect(await Promise.all(asked.map((file) => blobAt(repo.git, 'HEAD', file)))).toEqual([
    ...['a', ...files].map(() => blob),
    'a'.repeat(40),
    null,
    null,
    null,
  ])
})

test("the default branch is origin's, or else a usual one that exists", async () => {
  const repo = await tempRepo()
  await repo.commit()
  repo.raw('branch', '--move', 'develop/main')
  expect(await defaultBranch(repo.git)).toBeNull()

  repo.raw('symbolic-ref', 'refs/heads/master', 'refs/heads/develop/main')
  expect(await defaultBranch(repo.git)).toBe('master')

  repo.raw('update-ref', 'refs/remotes/origin/release/2', 'HEAD')
  repo.raw('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/release/2')
  expect(await defaultBranch(repo.git)).toBe('release/2')
})
