import { mkdtempSync, rmSync } from 'node:fs'
import path from 'node:path'

/** macOS allows 103, Linux 107. */
const MOST_SOCKET_PATH_BYTES = 100
const PASSING_FOLDER = /^\/tmp\/baton-socket-\w{6}(?=\/socket$)/

/** Where to listen. A socket lies in a folder that only the user may enter. */
export function makeAddress(ownFolder: string, name: string, platform = process.platform): string {
  if (platform === 'win32') return `\\\\.\\pipe\\baton-${name}`
  const address = path.join(ownFolder, `${name}.sock`)
  if (Buffer.byteLength(address) <= MOST_SOCKET_PATH_BYTES) return address
  // Not the system's temporary folder, whose path can be as long.
  return path.join(mkdtempSync('/tmp/baton-socket-'), 'socket')
}

/** Removes what `makeAddress` and listening have left. A named pipe leaves nothing. */
export function removeAddress(ownFolder: string, address: string): void {
  const left = path.dirname(address) === ownFolder ? address : PASSING_FOLDER.exec(address)?.[0]
  if (left) rmSync(left, { recursive: true, force: true })
}
