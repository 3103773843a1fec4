import path from 'node:path'
import type { GitSnapshot } from '../dialects/snapshot'
import type { Git } from '../git'
import { ignoredPaths } from '../git/ignored'
import { isLink } from '../system/files'
import { appending, type Change, seeFile } from './files'

const RECENT_COMMITS = 10
const GITIGNORE = '.gitignore'

export async function readSnapshot(git: Git): Promise<GitSnapshot> {
  const format = ['-z', `--max-count=${RECENT_COMMITS}`, '--format=%h %s']
  const [branch, status, log] = await Promise.all([
    // Exit code 1 means that HEAD is detached.
    git.run(['symbolic-ref', '--quiet', 'HEAD'], { accept: [0, 1] }),
    git.run(['status', '--porcelain=v1', '--branch', '--untracked-files=normal']),
    git.run(['log', ...format, '--ignore-missing', 'HEAD', '--']),
  ])
  const [tracking = '', ...lines] = status.stdout.split('\n').filter(Boolean)
  return {
    branch: branch.stdout.trim().replace(/^refs\/heads\//, '') || null,
    tracking: tracking.replace(/^## /, ''),
    commits: log.stdout
      .split('\0')
      .filter(Boolean)
      .map((line) => {
        const [shortSha = '', ...words] = line.split(' ')
        return { shortSha, subject: words.join(' ') }
      }),
    status: lines,
  }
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
