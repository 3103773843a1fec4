import { type RawChange, rawLog } from './raw-log'
import type { Git } from './run'

export interface Stash {
  /** `stash@{0}` */
  name: string
  sha: string
  /** Untracked files included. */
  changes: RawChange[]
}

/** Newest first. */
export async function listStashes(git: Git, limit: number): Promise<Stash[]> {
  const flags = ['--walk-reflogs', `--max-count=${limit}`, '-m', '--first-parent', '--no-renames']
  const stashes = await rawLog(git, [...flags, '--ignore-missing', 'refs/stash', '--'])
  // A stash keeps its untracked files in a third parent.
  const thirdParents = stashes.flatMap(({ parents }) => parents[2] ?? [])
  const untracked =
    thirdParents.length === 0 ? [] : await rawLog(git, ['--no-walk', ...thirdParents, '--'])
  return stashes.map(({ sha, parents, changes }, index) => ({
    name: `stash@{${index}}`,
    sha,
    changes: [
      ...changes,
      ...(untracked.find((commit) => commit.sha === parents[2])?.changes ?? []),
    ],
  }))
}
