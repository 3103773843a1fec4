import memoize from 'memoize'
import { type Branch, listBranches } from '../../git/branches'
import { type Layout, readLayout } from '../../git/layout'
import { readBlobs } from '../../git/objects'
import { type Git, type GitOptions, openGit } from '../../git/open'
import { type GitStatus, readStatus } from '../../git/status'
import { Source } from '../source/source'
import { MAX_SOURCE_BYTES } from './disk'
import { batched } from './batched'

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
  const layout = await readLayout(openGit(folder, options))
  return { ...layout, git: openGit(layout.root, options) }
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
