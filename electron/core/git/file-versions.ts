import { LOCAL_HISTORY } from './commits'
import { literal } from './guards'
import { rawLog } from './raw-log'
import type { Git } from './run'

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
  // Paths go through stdin, since Windows limits the length of a command line.
  const input = ['--', ...relativePaths.map(literal), ''].join('\n')
  const flags = ['--full-history', '--date-order', '--no-renames', '--no-merges']
  const commits = await rawLog(git, [...flags, ...LOCAL_HISTORY, '--stdin'], input)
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
