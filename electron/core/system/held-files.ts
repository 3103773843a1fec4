// Windows replaces or deletes no file that another program has open. Virus scanners and search
// indexers open each new file for a moment.
import { renameSync } from 'node:fs'
import { errorCode } from './files'

export const HELD_WAIT_MS = 3000
const PAUSE_MS = 50

export const isHeld = (error: unknown, platform: string = process.platform): boolean =>
  platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(errorCode(error) ?? '')

/** Tries again while a file is held, for a few seconds. Blocks the thread while it waits. */
export function onceReleased(change: () => void, platform: string = process.platform): void {
  for (let waitedMs = 0; ; waitedMs += PAUSE_MS) {
    try {
      return change()
    } catch (error) {
      if (!isHeld(error, platform) || waitedMs >= HELD_WAIT_MS) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS)
    }
  }
}

export const renameOnceReleased = (from: string, to: string): void =>
  onceReleased(() => renameSync(from, to))
