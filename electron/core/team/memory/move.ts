import { readStatus } from '../../git'
import { replaceFile } from '../../system/replace-file'
import { ProgramError } from '../git/run-program'
import type { Writer } from '../git/writer'
import { inMemory, readMemoryBytes } from '../workspace/memory-files'
import { MAX_INDEX_BYTES } from './index-text'
import { mergeFile } from './merge'
import { type Change, emptyTree, listChanges, readContent, stage } from './objects'

/**
 * Moves the branch and its working tree to `tip`, carrying uncommitted changes along. They are never
 * put aside, so none can be lost. If one is in the way, nothing changes and the reason is returned.
 */
export async function moveBranch(
  git: Writer,
  branch: string,
  head: string | null,
  tip: string,
): Promise<string | null> {
  const status = await readStatus(git)
  if (status.head !== head || status.branch !== branch) return 'it changed meanwhile'
  const from = head ?? (await emptyTree(git))
  const uncommitted = new Set(status.files.flatMap(({ path, renamedFrom }) => [path, renamedFrom]))
  const staged = await listChanges(git, ['diff-index', '--cached', from])
  const stagedBlobs = new Map(staged.map(({ path, blob }) => [path, blob]))

  const carried = new Map<Change, Buffer>()
  for (const change of await listChanges(git, ['diff-tree', from, tip])) {
    if (!uncommitted.has(change.path) || stagedBlobs.get(change.path) === change.blob) continue
    const content = stagedBlobs.has(change.path) ? null : await withOwnChanges(git, change)
    if (content === null)
      return `your uncommitted changes to ${change.path} conflict with the team's`
    carried.set(change, content)
  }
  // A checkout leaves a file alone if the index already has what the commit has.
  for (const [{ path }, content] of carried) await replaceFile(inMemory(git.folder, path), content)
  await stage(git, [...carried.keys()])
  try {
    await git.run(['checkout', '--quiet', '--no-overwrite-ignore', '-B', branch, tip])
    return null
  } catch (error) {
    if (error instanceof ProgramError) return error.message
    throw error
  }
}

async function withOwnChanges(
  git: Writer,
  { path, oldBlob, blob }: Change,
): Promise<Buffer | null> {
  const ours = readMemoryBytes(git.folder, path, MAX_INDEX_BYTES)
  if (ours === null || blob === null) return null
  const base = await readContent(git, path, oldBlob)
  return mergeFile(git, path, { base, ours, theirs: await readContent(git, path, blob) })
}
