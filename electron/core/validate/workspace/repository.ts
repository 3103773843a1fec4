import { existsSync } from 'node:fs'
import { join } from 'node:path'
import memoize from 'memoize'
import { type Branch, listBranches } from '../../git/branches'
import { type Layout, operationIn, readLayout } from '../../git/layout'
import { readBlobs } from '../../git/objects'
import { type Git, type GitOptions, openGit } from '../../git/open'
import { type GitStatus, readStatus } from '../../git/status'
import { gitFoldersOf } from '../../projects/repository'
import { realPathOrNull } from '../../system/canonical-path'
import { readSmallFile } from '../../system/files'
import { Source } from '../source/source'
import { MAX_SOURCE_BYTES } from './disk'
import { batched } from './batched'

/** The keys `core.worktree` and `extensions.worktreeConfig`. */
const MOVES_WORKTREE = /(?:^|\])\s*worktree/im

/** A repository as it is at one moment. Each question is put to git once. */
export interface Repository extends Layout {
  git: Git
  status: GitStatus
  branches: () => Promise<Branch[]>
  /** By blob id or `commit:path`. Null if git has no such blob, or it is too large. */
  readBlob: (name: string | null, path: string) => Promise<Source | null>
}

/** Git at the root of the worktree that holds `folder`. */
export async function openWorktree(
  folder: string,
  options: GitOptions,
): Promise<Layout & { git: Git }> {
  const layout = usualLayout(folder) ?? (await readLayout(openGit(folder, options)))
  return { ...layout, git: openGit(layout.root, options) }
}

/** The root of a usual worktree needs no git to tell. One whose settings may put it elsewhere does. */
function usualLayout(folder: string): Layout | null {
  const root = realPathOrNull(folder)
  const folders = root === null ? null : gitFoldersOf(root)
  const settings = folders && readSmallFile(join(folders.common, 'config'))
  if (root === null || !folders || settings === null || MOVES_WORKTREE.test(settings)) return null
  const isShallow = existsSync(join(folders.common, 'shallow'))
  return { root, isShallow, operation: operationIn(folders.own) }
}

export async function readRepository(worktree: Layout & { git: Git }): Promise<Repository> {
  const { git } = worktree
  const bytesOf = batched((names) => readBlobs(git, names, MAX_SOURCE_BYTES))
  const sourceOf = memoize(async (key: string) => {
    const [name = '', path = ''] = key.split('\0')
    const bytes = await bytesOf(name)
    return bytes ? Source.of(path, bytes) : null
  })
  return {
    ...worktree,
    status: await readStatus(git),
    branches: memoize(() => listBranches(git)),
    readBlob: async (name, path) => (name === null ? null : sourceOf(`${name}\0${path}`)),
  }
}
