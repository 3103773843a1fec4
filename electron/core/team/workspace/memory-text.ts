import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import { decode } from '../../dialects/document/decode'
import { readMemoryBytes } from './memory-files'

/** Null if the file is not there. */
export function readMemoryText(
  memory: string,
  relativePath: string,
  maxBytes?: number,
): string | null {
  const bytes = readMemoryBytes(memory, relativePath, maxBytes)
  if (bytes === null) return null
  const decoded = decode(bytes)
  if (decoded) return decoded.text
  const file = path.join(memory, relativePath)
  throw new BatonError('unreadable', `${file} is binary, not text.`, { path: file })
}
