import { mkdirSync, realpathSync, rmSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../../test/support/folders'
import { type Repo, tempRepo } from '../../../test/support/repo'
import { openGit } from '../git/open'
import { openWorkspace } from '../recover/workspace'
import { gitFoldersOf, projectOf } from './repository'

const remove = (repo: Repo, name: string) => rmSync(repo.path(name), { recursive: true })

function emptyDotGit(repo: Repo) {
  remove(repo, '.git')
  mkdirSync(repo.path('.git'))
}

function dotGitFile(repo: Repo, content: string) {
  remove(repo, '.git')
  repo.write({ '.git': content })
}

function isRootForGit(repo: Repo) {
  try {
    return realpathSync(repo.raw('rev-parse', '--show-toplevel')) === realpathSync(repo.folder)
  } catch {
    return false
  }
}

test.for<[string, boolean, (repo: Repo) => unknown]>([
  ['is new', true, () => {}],
  ['has a detached HEAD', true, async (repo) => repo.raw('checkout', await repo.commit())],
  ['lies elsewhere', true, (repo) => repo.raw('init', '--separate-git-dir', tempFolder() + '/git')],
  ['is empty', false, emptyDotGit],
  ['has no HEAD', false, (repo) => remove(repo, '.git/HEAD')],
  ['has an empty HEAD', false, (repo) => repo.write({ '.git/HEAD': '' })],
  ['has a HEAD outside refs', false, (repo) => repo.write({ '.git/HEAD': 'ref: main\n' })],
  ['has no objects', false, (repo) => remove(repo, '.git/objects')],
  ['has no refs', false, (repo) => remove(repo, '.git/refs')],
  ['is an empty file', false, (repo) => dotGitFile(repo, '')],
  ['points to an empty folder', false, (repo) => dotGitFile(repo, `gitdir: ${tempFolder()}\n`)],
])('Baton and git agree on a .git that %s', async ([, isRepository, change]) => {
  const repo = await tempRepo()
  await change(repo)

  expect(isRootForGit(repo)).toBe(isRepository)
  expect(gitFoldersOf(repo.folder) !== null).toBe(isRepository)
})

test('a linked worktree belongs to its project, even once it is pruned', async () => {
  const repo = await tempRepo()
  await repo.commit()
  const linked = path.join(tempFolder(), 'linked')
  repo.raw('worktree', 'add', linked)

  expect(projectOf(linked, gitFoldersOf(linked)!)).toBe(repo.folder)
  remove(repo, '.git/worktrees')
  expect(projectOf(linked, gitFoldersOf(linked)!)).toBe(repo.folder)
})

test('a folder with an empty .git does not get the status of a repository above it', async () => {
  const repo = await tempRepo()
  mkdirSync(repo.path('notes/.git'), { recursive: true })

  expect(await openWorkspace(openGit(repo.path('notes')))).toMatchObject({
    status: null,
    note: 'The folder is not a git repository.',
  })
})
