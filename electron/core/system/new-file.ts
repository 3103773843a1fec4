import { lstatSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import type { ByteSource } from './byte-source'
import { errorCode, fileError, OWNER_ONLY_FILE } from './files'
import { loadAtomicWriter } from './replace-file'

function isTaken(file: string): boolean {
  try {
    lstatSync(file)
    return true
  } catch (cause) {
    if (errorCode(cause) === 'ENOENT') return false
    if (errorCode(cause) !== 'ENOTDIR') throw fileError('write', file, cause)
    const message = `Cannot write to ${path.dirname(file)}: a file is in the place of a folder.`
    throw new BatonError('unwritable', message, { path: file, cause })
  }
}

export function refuseExisting(files: readonly string[]): void {
  const taken = files.find(isTaken)
  if (taken === undefined) return
  throw new BatonError('conflict', `${taken} exists already, and Baton overwrites nothing.`, {
    path: taken,
  })
}

/** The file appears whole or not at all, and never in the place of another. */
export async function writeNewFile(file: string, source: ByteSource): Promise<void> {
  const write = await loadAtomicWriter()
  write([{ path: file, content: source, mode: OWNER_ONLY_FILE }], () => refuseExisting([file]))
}
