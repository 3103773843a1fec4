import { branchIn } from './values/git'

/** What the writers state of a repository. */
export interface GitSnapshot {
  /** Null when HEAD is detached. */
  branch: string | null
  /** The first line of `git status -sb`, without its `## `. */
  tracking: string
  /** Newest first. Empty before the first commit. */
  commits: { shortSha: string; subject: string }[]
  /** The lines of `git status --short`. */
  status: string[]
}

const MOST_STATUS_LINES = 300

/** An untracked build folder must not bury the handoff. */
export function statusLines({ status }: GitSnapshot): string[] {
  const more = status.length - MOST_STATUS_LINES
  return more > 0 ? [...status.slice(0, MOST_STATUS_LINES), `… and ${more} more`] : status
}

/** In backticks only where the bare name would read as prose. */
export const branchText = (branch: string): string =>
  branchIn(branch) === branch ? branch : `\`${branch}\``
