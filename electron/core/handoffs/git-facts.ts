// The little that git says of a handoff at once. Checking its claims takes too long for the start of a session.
import { isHandoffPath } from '../dialects/locations'
import { lastCommitTimeMs } from '../git/commits'
import { type CommitRange, listCommits } from '../git/history'
import { isPathInHead } from '../git/objects'
import { type Git, openGit, unlessGitFails } from '../git/open'
import type { LoggedCommit } from '../git/raw-log'
import { type GitStatus, readStatus } from '../git/status'
import { uncommittedWork } from '../projects/activity'
import { gitFoldersOf } from '../projects/repository'
import { relativeInside } from '../system/files'

export const MOST_COMMITS = 100
const TIMEOUT_MS = 2000

export interface GitFacts {
  git: Git
  /** Asks git at most once. Null outside git, and where git cannot say. */
  status: () => Promise<GitStatus | null>
}

export interface Drift {
  branch: string | null
  /** Those that touch only handoffs do not count. Stops at `MOST_COMMITS`. */
  commitCount: number
  committedPaths: string[]
  uncommittedCount: number
}

export function gitFactsOf(worktree: string, signal: AbortSignal): GitFacts {
  const git = openGit(worktree, { signal, timeoutMs: TIMEOUT_MS })
  let status: Promise<GitStatus | null> | undefined
  const ask = async (): Promise<GitStatus | null> =>
    gitFoldersOf(worktree) && unlessGitFails(readStatus(git))
  return { git, status: () => (status ??= ask()) }
}

/** `isLocal`: git has never been given the file. `committedMs` is null once it was edited. */
export async function provenanceOf(
  { git, status }: GitFacts,
  file: string,
  committedTimeMs = lastCommitTimeMs,
): Promise<{ isLocal: boolean; committedMs: number | null }> {
  const relativePath = relativeInside(git.folder, file)
  const now = await status()
  if (relativePath === null || now === null) return { isLocal: false, committedMs: null }
  const change = now.files.find(({ path }) => path === relativePath)
  if (change) return { isLocal: change.state === 'untracked', committedMs: null }
  if (now.head === null) return { isLocal: true, committedMs: null }

  // For an ignored file, the log would walk the whole history.
  if ((await unlessGitFails(isPathInHead(git, relativePath))) === false)
    return { isLocal: true, committedMs: null }
  return { isLocal: false, committedMs: await unlessGitFails(committedTimeMs(git, relativePath)) }
}

/** Since a commit, or where there is none that git knows, since a time. */
export async function driftSince(
  { git, status }: GitFacts,
  commit: string | null,
  sinceMs: number,
  handoffPath?: string,
): Promise<Drift | null> {
  const now = await status()
  if (now === null) return null
  const log = (range: CommitRange): Promise<LoggedCommit[] | null> =>
    unlessGitFails(listCommits(git, { ...range, limit: MOST_COMMITS }))
  const isAtBase = now.head === null || (commit !== null && now.head.startsWith(commit))
  const logged = isAtBase
    ? []
    : ((commit === null ? null : await log({ after: commit })) ??
      (await log({ sinceMs: sinceMs + 1000 })))
  if (logged === null) return null

  const commits = logged
    .map(({ changes }) => changes.map(({ path }) => path))
    .filter((paths) => paths.length === 0 || !paths.every(isHandoffPath))
  return {
    branch: now.branch,
    commitCount: logged.length === MOST_COMMITS ? MOST_COMMITS : commits.length,
    committedPaths: [...new Set(commits.flat())].filter((path) => !isHandoffPath(path)),
    uncommittedCount: uncommittedWork(now.files, handoffPath).length,
  }
}
