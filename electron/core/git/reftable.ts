// The one query that blocks. Its callers otherwise read `.git/HEAD`, where a reftable repository has only a stub.
import { spawnSync } from 'node:child_process'
import { readerEnvironment } from './guards'
import { findGit } from './program'

const TIMEOUT_MS = 5000

/** Null when HEAD is detached, or where git is missing or too old to read the tables. */
export function branchInReftable(worktree: string): string | null {
  const git = findGit(process.env)
  if (git === null) return null
  const { status, stdout } = spawnSync(git, ['-C', worktree, 'symbolic-ref', '--quiet', 'HEAD'], {
    env: readerEnvironment(process.env),
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    windowsHide: true,
  })
  return status === 0 ? stdout.trim().replace(/^refs\/heads\//, '') : null
}
