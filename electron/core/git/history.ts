// Commits with the files that they changed, newest first.
import { type Commit, LOCAL_HISTORY } from './commits'
import { literal } from './guards'
import type { Git } from './open'
import { type LoggedCommit, type RawChange, rawLog } from './raw-log'

/** Paths go through stdin, since Windows limits the length of a command line. */
const logOfPaths = (git: Git, args: string[], paths: readonly string[]): Promise<LoggedCommit[]> =>
  rawLog(git, [...args, '--stdin'], ['--', ...paths.map(literal), ''].join('\n'))

/** These very commits, given by their full ids. */
export async function describeCommits(git: Git, shas: readonly string[]): Promise<LoggedCommit[]> {
  if (shas.length === 0) return []
  return rawLog(git, ['--no-walk', '--no-renames', '--stdin'], `${shas.join('\n')}\n`)
}

export interface CommitRange {
  /** HEAD unless given. */
  tip?: string
  /** Leaves out this commit and its ancestors. Fails if git does not know it. */
  after?: string | null
  /** Leaves out what is this many first parents back from the tip, or more. */
  depth?: number
  /** Leaves out what was committed in an earlier second. */
  sinceMs?: number
  limit?: number
  /** Only commits that touch one of these files or folders. */
  paths?: readonly string[]
  /** Renames show only in whole commits, so each then lists all its files. */
  findsRenames?: boolean
  /** Each commit lists all its files, not only `paths`. */
  isWhole?: boolean
}

export function listCommits(git: Git, range: CommitRange): Promise<LoggedCommit[]> {
  const { tip = 'HEAD', after, depth, sinceMs, limit = -1, paths = [], findsRenames } = range
  const flags = ['--date-order', `--max-count=${limit}`]
  flags.push(findsRenames ? '--find-renames' : '--no-renames')
  if (findsRenames || range.isWhole) flags.push('--full-diff')
  if (sinceMs !== undefined) flags.push(`--max-age=${Math.floor(sinceMs / 1000)}`)
  if (depth !== undefined) flags.push('--ignore-missing', `^${tip}~${depth}`)
  return logOfPaths(git, [...flags, ...(after ? [`^${after}`] : []), tip], paths)
}

/** What local and remote branches have and HEAD lacks. */
export function listUnmergedCommits(git: Git, limit: number): Promise<LoggedCommit[]> {
  const revisions = ['--branches', '--remotes', '^HEAD', '--']
  return rawLog(git, [`--max-count=${limit}`, '--no-renames', ...revisions])
}

/** The commit on HEAD that gave a file its content. Moving the file does not count. */
export async function findLastEdit(git: Git, relativePath: string): Promise<LoggedCommit | null> {
  const flags = ['-1', '--follow', '-M100%', '--diff-filter=AM']
  return (await rawLog(git, [...flags, 'HEAD', '--', literal(relativePath)]))[0] ?? null
}

export interface FileVersion {
  path: string
  /** The earliest commit that gave the file this content. */
  commit: string
  at: number
  blob: string
}

/** Each distinct committed content across local branches, newest first, at most `limit` a file. */
export async function fileVersions(
  git: Git,
  relativePaths: readonly string[],
  { limit }: { limit: number },
): Promise<FileVersion[]> {
  if (relativePaths.length === 0) return []
  const flags = ['--full-history', '--date-order', '--no-renames', '--no-merges']
  const commits = await logOfPaths(git, [...flags, ...LOCAL_HISTORY], relativePaths)
  const versions = new Map<string, FileVersion>()
  for (const { sha, at, changes } of commits.reverse()) {
    for (const { path, newBlob: blob } of changes) {
      const key = `${blob ?? ''} ${path}`
      if (blob && !versions.has(key)) versions.set(key, { path, commit: sha, at, blob })
    }
  }
  const counts = new Map<string, number>()
  return [...versions.values()].reverse().filter(({ path }) => {
    const count = (counts.get(path) ?? 0) + 1
    counts.set(path, count)
    return count <= limit
  })
}

export interface Stash {
  /** `stash@{0}` */
  name: string
  /** Untracked files included. */
  changes: RawChange[]
}

export async function listStashes(git: Git, limit: number): Promise<Stash[]> {
  const flags = ['--walk-reflogs', `--max-count=${limit}`, '-m', '--first-parent', '--no-renames']
  const stashes = await rawLog(git, [...flags, '--ignore-missing', 'refs/stash', '--'])
  // A stash keeps its untracked files in a third parent.
  const thirdParents = stashes.flatMap(({ parents }) => parents[2] ?? [])
  const untracked = await describeCommits(git, thirdParents)
  return stashes.map(({ parents, changes }, index) => ({
    name: `stash@{${index}}`,
    changes: [
      ...changes,
      ...(untracked.find((commit) => commit.sha === parents[2])?.changes ?? []),
    ],
  }))
}

export async function pathsDeletedBy(git: Git, commits: readonly Commit[]): Promise<string[]> {
  if (commits.length === 0) return []
  const flags = ['--no-walk', '--no-renames', '--diff-filter=D', '--stdin']
  const logged = await rawLog(git, flags, commits.map(({ sha }) => `${sha}\n`).join(''))
  return logged.flatMap(({ changes }) => changes.map(({ path }) => path))
}
