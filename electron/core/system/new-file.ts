import { randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import type { ByteSource } from './byte-source'
import { errorCode, fileError, OWNER_ONLY_FILE } from './files'

const SLICE_BYTES = 1024 * 1024

export function refuseExisting(files: readonly string[]): void {
  const taken = files.find((file) => fs.lstatSync(file, { throwIfNoEntry: false }))
  if (taken === undefined) return
  throw new BatonError('conflict', `${taken} exists already, and Baton overwrites nothing.`, {
    path: taken,
  })
}

/** The file appears whole or not at all, and never in the place of another. */
export async function writeNewFile(file: string, source: ByteSource): Promise<void> {
  const partial = path.join(path.dirname(file), `.baton-${randomUUID()}.partial`)
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true })
    const handle = await fs.promises.open(partial, 'wx', OWNER_ONLY_FILE)
    try {
      for (let at = 0; at < source.size; at += SLICE_BYTES) {
        await handle.appendFile(source.read(at, SLICE_BYTES))
      }
      await handle.sync()
    } finally {
      await handle.close()
    }
    publish(partial, file)
  } catch (cause) {
    if (cause instanceof BatonError) throw cause
    throw fileError('write', file, cause)
  } finally {
    if (fs.existsSync(partial)) fs.rmSync(partial)
  }
}

/** A link fails if the name is taken, where a rename would replace. Some disks have no links. */
function publish(partial: string, file: string): void {
  try {
    fs.linkSync(partial, file)
  } catch (error) {
    if (errorCode(error) === 'EEXIST') throw error
    refuseExisting([file])
    fs.renameSync(partial, file)
  }
}
