// The rolling backup of archive.db. Each file is named after the revision that it holds.
import { rmSync, statSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import { createPrivately, type Database, isMalformed } from '../system/database'
import { fileError, namesIn, statOrNull } from '../system/files'
import { renameOnceReleased } from '../system/held-files'
import { holdingLock } from '../system/lock'
import { damagedDatabase, isSound, revisionNumber, withConnection } from './connect'

const KEPT_BACKUPS = 2
/** Up to this size every change is backed up. A larger database waits a minute for each such part. */
const CHEAP_BYTES = 4_000_000
const LONGEST_WAIT_MS = 60 * 60_000

export const backupsFolder = (archiveDir: string): string => path.join(archiveDir, 'backups')

/** Newest first. */
export function backupsIn(archiveDir: string): { file: string; revision: number }[] {
  const folder = backupsFolder(archiveDir)
  return namesIn(folder)
    .filter((name) => /^archive-\d+\.db$/.test(name))
    .map((name) => ({ file: path.join(folder, name), revision: Number(/\d+/.exec(name)) }))
    .sort((a, b) => b.revision - a.revision)
}

/** `current` waits for nothing. `only` also removes the older backups, which hold forgotten text. */
export type BackupNeed = 'due' | 'current' | 'only'

function isNeeded(database: Database, need: BackupNeed): boolean {
  const [newest] = backupsIn(path.dirname(database.path))
  const stats = newest && statOrNull(newest.file)
  if (!stats || need === 'only') return true
  if (newest.revision === revisionNumber(database)) return false
  const waitMs = Math.min(LONGEST_WAIT_MS, Math.floor(stats.size / CHEAP_BYTES) * 60_000)
  return need === 'current' || Math.abs(Date.now() - stats.mtimeMs) >= waitMs
}

export async function backUpDatabase(
  database: Database,
  need: BackupNeed,
  signal: AbortSignal,
): Promise<void> {
  if (!isNeeded(database, need)) return
  const archiveDir = path.dirname(database.path)
  await holdingLock(path.join(archiveDir, 'backups.lock'), signal, () => {
    if (!isNeeded(database, need)) return
    const written = writeBackup(database, backupsFolder(archiveDir))
    const others = backupsIn(archiveDir).filter(({ file }) => file !== written.file)
    const older = others.filter(({ revision }) => revision < written.revision)
    const kept = need === 'only' ? [] : older.slice(0, KEPT_BACKUPS - 1)
    for (const other of others) if (!kept.includes(other)) rmSync(other.file, { force: true })
  })
}

/** It is checked before it takes its place, so that damage never replaces a good backup. */
function writeBackup(database: Database, folder: string): { file: string; revision: number } {
  const partial = path.join(folder, 'partial')
  const removePartial = (): void =>
    ['', '-journal'].forEach((side) => rmSync(partial + side, { force: true }))
  try {
    removePartial()
    createPrivately(partial)
    database.run('VACUUM INTO ?', partial)
    if (statSync(database.path).ino !== database.inode || !isSound(partial)) {
      throw damagedDatabase(database.path)
    }
    const revision = withConnection(partial, revisionNumber)
    const file = path.join(folder, `archive-${revision}.db`)
    renameOnceReleased(partial, file)
    return { file, revision }
  } catch (cause) {
    throw cause instanceof BatonError || isMalformed(cause)
      ? cause
      : fileError('write', folder, cause)
  } finally {
    removePartial()
  }
}

export function removeDamagedBackups(archiveDir: string): void {
  for (const { file } of backupsIn(archiveDir)) if (!isSound(file)) rmSync(file, { force: true })
}
