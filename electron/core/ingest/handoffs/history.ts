import type { Context } from '../../context'
import { repositoryState } from '../../db/repositories'
import { historyFiles, historyStamp } from '../../projects/repository'
import type { FoundFile } from './found'
import type { Names } from './names'

/** A project's git history, which is read only after it has changed. */
export interface History {
  /** Those of git's own files that change with it. */
  files: readonly string[]
  trackedHandoffs: readonly string[]
  /** Takes in the commits, and the committed versions of these files. True if it read anything. */
  importVersions: (found: ReadonlyMap<string, FoundFile>) => Promise<boolean>
}

/** Changes with the history, and with what counts as a handoff in it. Null outside git. */
export function historyStampWithPatterns(
  { settings }: Context,
  files: readonly string[],
): string | null {
  const stamp = historyStamp(files)
  return stamp === '' ? null : `${stamp} ${settings.handoffPatterns.join(' ')}`
}

export async function openHistory(
  context: Context,
  project: string,
  worktrees: readonly string[],
  names: Names,
): Promise<History> {
  const files = historyFiles(worktrees)
  const known = repositoryState(context.mirror, project)
  const stamp = historyStampWithPatterns(context, files)
  if (stamp === null || stamp === known.stamp) {
    const { trackedHandoffs } = known
    return { files, trackedHandoffs, importVersions: () => Promise.resolve(false) }
  }

  const { readChangedHistory } = await import('./git-history')
  const folder = worktrees.find((worktree) => historyStamp(historyFiles([worktree]))) ?? project
  return { files, ...(await readChangedHistory(context, { project, folder, known, stamp }, names)) }
}
