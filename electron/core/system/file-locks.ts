import { closeSync, constants, openSync, readFileSync, readSync } from 'node:fs'
import { tryOrNull } from '../../../shared/errors'
import { errorCode } from './files'

/** Stands for the holder of a lock where the system does not name it. */
export const UNKNOWN_PID = 0

/** macOS takes a shared lock while it opens a file with this flag, for which Node has no name. */
const O_SHLOCK = 0x10
/** As in `7: FLOCK ADVISORY WRITE 4242 fe:00:1234 0 EOF`. One that is only waited for has an arrow. */
const LINUX_LOCK = /^\d+: \w+ +\w+ +WRITE +(-?\d+) +\w+:\w+:(\d+) /gm

/** The process that holds another program's exclusive lock on a file. Null if none does. */
export function lockHolder(file: string, inode: bigint): number | null {
  if (process.platform !== 'linux') return refusesReader(file) ? UNKNOWN_PID : null
  const locks = tryOrNull(() => readFileSync('/proc/locks', 'utf8')) ?? ''
  // The device is left out: btrfs and overlays give another one here than for the file.
  const held = [...locks.matchAll(LINUX_LOCK)].find((lock) => lock[2] === String(inode))
  return held ? Math.max(UNKNOWN_PID, Number(held[1])) : null
}

/** Windows refuses to read a locked file, even an empty one. macOS refuses a second lock. */
function refusesReader(file: string): boolean {
  const sharedLock = process.platform === 'win32' ? 0 : O_SHLOCK | constants.O_NONBLOCK
  let descriptor: number | undefined
  try {
    descriptor = openSync(file, constants.O_RDONLY | sharedLock)
    readSync(descriptor, Buffer.alloc(1))
    return false
  } catch (error) {
    return errorCode(error) === 'EAGAIN' || errorCode(error) === 'EBUSY'
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}
