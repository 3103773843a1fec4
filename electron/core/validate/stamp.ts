import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { tryOrNull } from '../../../shared/errors'
import { indexEntries } from '../git/files'
import { GitError, type GitOptions } from '../git/open'
import { gitFoldersOf } from '../projects/repository'
import { filesBelow, stampOfFiles } from '../system/files'
import { realPathOrNull } from '../system/canonical-path'
import { statInside } from './workspace/disk'
import { openWorktree, readRepository } from './workspace/repository'

/**
 * Changes whenever a validation could: with HEAD, a branch, the stash or any uncommitted file.
 * It costs about one `git status`. Null where git cannot tell, and then nothing should be cached.
 */
export async function workspaceStamp(
  worktree: string,
  options: GitOptions = {},
): Promise<string | null> {
  try {
    const opened = await openWorktree(worktree, options)
    const { root, status, operation, isShallow } = await readRepository(opened)
    const refs = branchesStamp(root)
    if (refs === null) return null
    const saves = status.files.map(({ path }) => {
      const stats = statInside(root, path)
      return [stats?.mtimeMs, stats?.size]
    })
    // The status says nothing of the files in a submodule. For a damaged one, git answers from outside.
    const hasSubmodules = realPathOrNull(worktree) === root && statInside(root, '.gitmodules')
    const entries = hasSubmodules ? await indexEntries(opened.git) : []
    const inner = await Promise.all(
      entries
        .filter(({ isSubmodule, path }) => isSubmodule && statInside(root, `${path}/.git`))
        .map(({ path }) => join(root, path))
        .map((folder) => workspaceStamp(folder, options)),
    )
    return createHash('sha256')
      .update(JSON.stringify([status, saves, operation, isShallow, refs, inner]))
      .digest('hex')
  } catch (error) {
    if (error instanceof GitError) return null
    throw error
  }
}

/** From git's own files. It changes whenever a branch or the stash does. */
function branchesStamp(root: string): string | null {
  const common = gitFoldersOf(root)?.common
  if (common === undefined) return null
  const loose = ['refs/heads', 'refs/remotes'].flatMap((folder) =>
    (tryOrNull(() => filesBelow(join(common, folder))) ?? []).map((name) => `${folder}/${name}`),
  )
  const names = [...loose, 'refs/stash', 'packed-refs', 'reftable/tables.list']
  return `${names.join()} ${stampOfFiles(names.map((name) => join(common, name)))}`
}
