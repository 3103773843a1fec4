import { posix } from 'node:path'
import type { Snapshot } from '../archive/record-kinds'
import type { GitOptions } from '../git/open'
import { readStatus } from '../git/status'
import { isPrivateFile } from '../secrets/private-files'
import { readInside, statInside } from './workspace/disk'
import { openWorktree } from './workspace/repository'

const MAX_FILES = 1000
const MAX_FILE_BYTES = 512 * 1024
const MAX_TOTAL_CHARS = 4 * 1024 * 1024

/**
 * Leaves out what was changed after `writtenAtMs`, since the handoff cannot be describing that.
 * Of `.env` files and keys it keeps only the name.
 */
export async function takeSnapshot(
  worktree: string,
  writtenAtMs: number,
  options: GitOptions = {},
): Promise<Snapshot> {
  const { git, root } = await openWorktree(worktree, options)
  const { head, branch, files } = await readStatus(git)
  const paths = new Set(files.flatMap(({ path, renamedFrom }) => [path, renamedFrom ?? path]))
  const snapshot: Snapshot = { head, branch, files: [] }
  let roomChars = MAX_TOTAL_CHARS
  for (const path of [...paths].slice(0, MAX_FILES)) {
    if (Math.floor(lastChangedAtMs(root, path)) > writtenAtMs) continue
    const source = readInside(root, path, Math.min(MAX_FILE_BYTES, roomChars))
    const isKept = source && !source.opaque && !isPrivateFile(path, source.text)
    if (isKept) snapshot.files.push({ kind: 'text', path, text: source.text })
    else snapshot.files.push({ kind: source ? 'unkept' : 'deleted', path })
    roomChars -= isKept ? source.text.length : 0
  }
  return snapshot
}

/** A deletion leaves its time on the folder. */
function lastChangedAtMs(root: string, path: string): number {
  const stats = statInside(root, path)
  if (stats) return stats.mtimeMs
  return path === '.' ? Infinity : lastChangedAtMs(root, posix.dirname(path))
}
