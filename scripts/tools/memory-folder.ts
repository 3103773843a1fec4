import fs from 'node:fs'
import path from 'node:path'
import { tryOrNull } from '../../shared/errors.ts'

const SHARED_MEMORY = '/dev/shm'
const NEEDED_BYTES = 2e9

/** A temporary folder in memory, if there is one that has room and lets programs run. */
export function memoryFolder(): string | null {
  if (process.platform !== 'linux') return null
  const probe = path.join(SHARED_MEMORY, `baton-probe-${process.pid}`)
  return tryOrNull(() => {
    const { bavail, bsize } = fs.statfsSync(SHARED_MEMORY)
    if (bavail * bsize < NEEDED_BYTES) return null
    fs.writeFileSync(probe, '', { mode: 0o700 })
    try {
      fs.accessSync(probe, fs.constants.X_OK)
    } finally {
      fs.rmSync(probe)
    }
    return SHARED_MEMORY
  })
}
