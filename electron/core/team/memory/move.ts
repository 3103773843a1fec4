import { stageEntries } from '../../git/build-commit'
import { resetBranch } from '../../git/checkout'
import { GitError, type GitWriter } from '../../git/open'
import type { RawChange } from '../../git/raw-log'
import { readStatus } from '../../git/status'
import { changesBetween, stagedChanges } from '../../git/tree-diff'
import { replaceFile } from '../../system/replace-file'
import { inMemory, readMemoryBytes } from '../workspace/memory-files'
import { MAX_INDEX_BYTES, mergeMemoryFile } from './index-text'

/**
 * Moves the branch and its working tree to `tip`, carrying uncommitted changes along. They are never
 * put aside, so none can be lost. If one is in the way, nothing changes and the reason is returned.
 */
export async function moveBranch(
  git: GitWriter,
  branch: string,
  head: string | null,
  tip: string,
): Promise<string | null> {
  const status = await readStatus(git)
  if (status.head !== head || status.branch !== branch) return 'it changed meanwhile'
  const uncommitted = new Set(status.files.flatMap(({ path, renamedFrom }) => [path, renamedFrom]))
  const [staged, incoming] =
    uncommitted.size === 0
      ? [[], []]
      : [await stagedChanges(git, head), await changesBetween(git, head, tip)]
  const stagedBlobs = new Map(staged.map(({ path, newBlob }) => [path, newBlob]))

  const carried = new Map<RawChange, Buffer>()
  for (const change of incoming) {
    if (!uncommitted.has(change.path) || stagedBlobs.get(change.path) === change.newBlob) continue
    const isStaged = stagedBlobs.has(change.path)
    const ours = isStaged ? null : readMemoryBytes(git.folder, change.path, MAX_INDEX_BYTES)
    const content = await mergeMemoryFile(git, ours, change)
    if (content === null)
      return `your uncommitted changes to ${change.path} conflict with the team's`
    carried.set(change, content)
  }
  // A checkout leaves a file alone if the index already has what the commit has.
  for (const [{ path }, content] of carried) await replaceFile(inMemory(git.folder, path), content)
  await stageEntries(git, [...carried.keys()])
  try {
    await resetBranch(git, branch, tip)
    return null
  } catch (error) {
    if (error instanceof GitError) return error.message
    throw error
  }
}
