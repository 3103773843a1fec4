// The lock that the dialect's own scripts take: a folder, and a file in it that only one can create.
import * as fs from 'node:fs'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { BatonError } from '../../../../shared/errors'
import { errorCode, fileError, OWNER_ONLY_FILE } from '../../system/files'
import type { Release } from '../../system/lock'

const STALE_MS = 300_000
const RETRY_MS = 100
const TRIES = 20

export async function lockNotes(root: string, signal: AbortSignal): Promise<Release> {
  const lock = path.join(root, '.claude', '.handoff_write.lock')
  const release = (): void => fs.rmSync(lock, { recursive: true, force: true })
  for (let tries = 0; tries < TRIES; tries++) {
    if (tryTake(lock)) return release
    // Its age is measured on the disk's clock, which `BATON_NOW` does not move.
    const heldMs = Date.now() - (fs.lstatSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Infinity)
    if (heldMs >= STALE_MS) release()
    else await setTimeout(RETRY_MS, null, { signal })
  }
  const message = `Another program is writing the handoff and holds ${lock}. Try again in a moment.`
  throw new BatonError('conflict', message, { path: lock })
}

function tryTake(lock: string): boolean {
  try {
    fs.mkdirSync(path.dirname(lock), { recursive: true })
    fs.mkdirSync(lock)
    fs.writeFileSync(path.join(lock, 'owner'), `${process.pid}\n`, {
      flag: 'wx',
      mode: OWNER_ONLY_FILE,
    })
    return true
  } catch (cause) {
    if (errorCode(cause) === 'EEXIST') return false
    throw fileError('write', lock, cause)
  }
}
