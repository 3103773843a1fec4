import { createHash } from 'node:crypto'
import { branchesStamp } from '../git/branches'
import { GitError, type GitOptions } from '../git/open'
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
    const [{ root, status, operation, isShallow }, refs] = await Promise.all([
      readRepository(opened),
      branchesStamp(opened.git),
    ])
    const saves = status.files.map(({ path }) => {
      const stats = statInside(root, path)
      return [stats?.mtimeMs, stats?.size]
    })
    return createHash('sha256')
      .update(JSON.stringify([status, saves, operation, isShallow, refs]))
      .digest('hex')
  } catch (error) {
    if (error instanceof GitError) return null
    throw error
  }
}
