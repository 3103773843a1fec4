// The index is edited as Latin-1, which gives back every byte of the lines that others wrote.
import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import { countLine, withLines } from '../../dialects/team/index-file'
import { INDEX_PATH } from '../../dialects/team/names'
import { replaceFile } from '../../system/replace-file'
import { inMemory, readMemoryBytes } from '../workspace/memory-files'

export const MAX_INDEX_BYTES = 64 * 1024 * 1024

const asBytes = (line: string): string => Buffer.from(line).toString('latin1')

export const countIndexLine = (index: Buffer, line: string): number =>
  countLine(index.toString('latin1'), asBytes(line))

export const withIndexLine = (index: Buffer, line: string): Buffer =>
  Buffer.from(withLines(index.toString('latin1'), [asBytes(line)]), 'latin1')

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
