import { lstatSync } from 'node:fs'
import { BatonError } from '../../../shared/errors'
import type { ByteSource } from './byte-source'
import { OWNER_ONLY_FILE } from './files'
import { loadAtomicWriter } from './replace-file'

export function refuseExisting(files: readonly string[]): void {
  const taken = files.find((file) => lstatSync(file, { throwIfNoEntry: false }))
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
