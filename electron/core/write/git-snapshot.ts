import path from 'node:path'
import type { GitSnapshot } from '../dialects/snapshot'
import { latestCommits } from '../git/commits'
import { ignoredPaths } from '../git/files'
import type { Git } from '../git/open'
import { readStatus, shortStatus } from '../git/status'
import { isLink } from '../system/files'
import { appending, type Change, seeFile } from './files'

const GITIGNORE = '.gitignore'

export async function readSnapshot(git: Git): Promise<GitSnapshot> {
  const [{ branch }, { tracking, lines }, latest] = await Promise.all([
    readStatus(git),
    shortStatus(git),
    latestCommits(git),
  ])
  const commits = latest.map(({ shortSha, subject }) => ({ shortSha, subject }))
  return { branch, tracking, commits, status: lines }
}

export interface Ignoring {
  changes: Change[]
  warnings: string[]
  /** As the working tree will be afterwards. */
  snapshot: GitSnapshot | null
}

/** Adds to `.gitignore` those of the entries that git does not ignore yet. */
export async function ignoring(
  { git, snapshot }: { git: Git | null; snapshot: GitSnapshot | null },
  entries: readonly string[],
): Promise<Ignoring> {
  const unchanged = { changes: [], warnings: [], snapshot }
  if (!git || !snapshot) return unchanged
  const ignored = await ignoredPaths(git, entries)
  const missing = entries.filter((entry) => !ignored.has(entry))
  if (missing.length === 0) return unchanged
  if (isLink(path.join(git.folder, GITIGNORE))) {
    return {
      ...unchanged,
      warnings: [`${GITIGNORE} is a link, so ${missing.join(', ')} was not added to it.`],
    }
  }
  const file = seeFile(git.folder, GITIGNORE, 'none')
  const isListed = snapshot.status.some((line) => line.slice(3) === GITIGNORE)
  const own = isListed ? [] : [`${file.bytes ? ' M' : '??'} ${GITIGNORE}`]
  return {
    changes: [appending(file, missing.join('\n'), `Ignores ${missing.join(', ')}`)],
    warnings: [],
    snapshot: { ...snapshot, status: [...own, ...snapshot.status] },
  }
}
