// The index is edited as Latin-1, which gives back every byte of the lines that others wrote.
import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import {
  countLine,
  haveSameLines,
  mergeIndex,
  withLines,
  withoutLine,
} from '../../dialects/team/index-file'
import { INDEX_PATH } from '../../dialects/team/names'
import { mergeContents, readFilteredBlob } from '../../git/build-commit'
import type { GitWriter } from '../../git/open'
import type { RawChange } from '../../git/raw-log'
import { replaceFile } from '../../system/replace-file'
import { inMemory, readMemoryBytes } from '../workspace/memory-files'

export const MAX_INDEX_BYTES = 64 * 1024 * 1024

const asText = (bytes: Buffer): string => bytes.toString('latin1')
const asBytes = (line: string): string => asText(Buffer.from(line))

export const countIndexLine = (index: Buffer, line: string): number =>
  countLine(asText(index), asBytes(line))

export const withIndexLine = (index: Buffer, line: string): Buffer =>
  Buffer.from(withLines(asText(index), [asBytes(line)]), 'latin1')

export const withoutIndexLine = (index: Buffer, line: string): Buffer =>
  Buffer.from(withoutLine(asText(index), asBytes(line)), 'latin1')

export const isSameIndex = (index: Buffer, other: Buffer): boolean =>
  haveSameLines(asText(index), asText(other))

export function readIndexBytes(memory: string): Buffer {
  const bytes = readMemoryBytes(memory, INDEX_PATH, MAX_INDEX_BYTES) ?? Buffer.alloc(0)
  if (!bytes.includes(0)) return bytes
  const file = path.join(memory, INDEX_PATH)
  throw new BatonError('unreadable', `${file} is not UTF-8 text, so Baton cannot add to it.`, {
    path: file,
  })
}

export async function addIndexLine(memory: string, line: string): Promise<void> {
  await replaceFile(inMemory(memory, INDEX_PATH), withIndexLine(readIndexBytes(memory), line))
}

/**
 * Our content of a file, with their change to it. Null if the two conflict, as a deletion on either
 * side does, unless theirs only lacks the index. For `areTwins`, see `mergeIndex`.
 */
export async function mergeMemoryFile(
  git: GitWriter,
  ours: Buffer | null,
  { path: file, oldBlob, newBlob }: Pick<RawChange, 'path' | 'oldBlob' | 'newBlob'>,
  areTwins = false,
): Promise<Buffer | null> {
  if (ours === null || (newBlob === null && file !== INDEX_PATH)) return null
  const base = await readFilteredBlob(git, file, oldBlob)
  const theirs = await readFilteredBlob(git, file, newBlob)
  if (file === INDEX_PATH) {
    const texts = { base: asText(base), ours: asText(ours), theirs: asText(theirs) }
    const merged = mergeIndex(texts, areTwins)
    if (merged !== null) return Buffer.from(merged, 'latin1')
  }
  return mergeContents(git, { base, ours, theirs })
}
