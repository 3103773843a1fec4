import { copyFileSync, existsSync, renameSync, rmSync } from 'node:fs'
import { messageOf } from '../../../shared/errors'
import type { Warning } from '../../../shared/models/basics'
import { resetDatabase } from '../system/database'
import { statOrNull } from '../system/files'
import { isHeld, onceReleased } from '../system/held-files'

const asidePathOf = (mirrorPath: string): string => `${mirrorPath}.corrupt`

/** By message, since an error loses its code on the way from the indexer's thread. */
export const isCorruption = (error: unknown): boolean =>
  /disk image is malformed|malformed database schema|file is not a database|fts5: (corrupt|missing)|invalid fts5|vtable constructor failed/.test(
    messageOf(error),
  )

/** Does nothing if another process has replaced the file with that inode already. */
export function setMirrorAside(mirrorPath: string, inode: number): void {
  if (statOrNull(mirrorPath)?.ino !== inode) return
  try {
    onceReleased(() => {
      for (const side of ['-wal', '-shm']) rmSync(mirrorPath + side, { force: true })
      renameSync(mirrorPath, asidePathOf(mirrorPath))
    })
  } catch (error) {
    // On Windows, the app or an MCP server can have it open for days.
    if (!isHeld(error)) throw error
    copyFileSync(mirrorPath, asidePathOf(mirrorPath))
    resetDatabase(mirrorPath)
  }
}

/** The notice stands for as long as the file does. */
export function setAsideWarnings(mirrorPath: string): Warning[] {
  const path = asidePathOf(mirrorPath)
  const message =
    'The mirror was corrupt, so Baton set it aside here and built a new one. Delete this file when you like.'
  return existsSync(path) ? [{ path, message }] : []
}

export function removeSetAside(mirrorPath: string): void {
  rmSync(asidePathOf(mirrorPath), { force: true })
}
