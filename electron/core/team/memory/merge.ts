import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import { mergeIndex } from '../../dialects/team/index-file'
import { INDEX_PATH } from '../../dialects/team/names'
import { ProgramError } from '../git/run-program'
import type { Writer } from '../git/writer'
import { withScratchFolder } from './objects'

type Sides = Record<'base' | 'ours' | 'theirs', Buffer>

/** Both sides' changes to one file. Null if they conflict. For `areTwins`, see `mergeIndex`. */
export async function mergeFile(
  git: Writer,
  file: string,
  sides: Sides,
  areTwins = false,
): Promise<Buffer | null> {
  if (file === INDEX_PATH) {
    const text = (side: keyof Sides): string => sides[side].toString('latin1')
    const texts = { base: text('base'), ours: text('ours'), theirs: text('theirs') }
    const merged = mergeIndex(texts, areTwins)
    if (merged !== null) return Buffer.from(merged, 'latin1')
  }
  return withScratchFolder(async (folder) => {
    const order = ['ours', 'base', 'theirs'] as const
    for (const side of order) await writeFile(path.join(folder, side), sides[side])
    const files = order.map((side) => path.join(folder, side))
    try {
      return (await git.runBytes(['merge-file', '--stdout', ...files])).stdout
    } catch (error) {
      // Its exit code counts the conflicts.
      if (error instanceof ProgramError) return null
      throw error
    }
  })
}
