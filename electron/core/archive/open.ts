import { existsSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import { type Database, isMalformed, useWriteAheadLog } from '../system/database'
import { causeOf } from '../system/files'
import { backupsIn } from './backups'
import { connect, migrate, newerFormat } from './connect'
import { MIGRATIONS } from './migrations'
import { restoreDatabase } from './restore-database'

/** All that cannot be rebuilt. */
export interface Archive extends Database {
  copiesDir: string
}

export interface ArchiveOptions {
  copiesDir?: string
  /** Off for a backup, which can lie on a network disk, where a write-ahead log does not work. */
  isShared?: boolean
}

/** A database that is missing, empty or cannot be opened is restored first. */
export function openArchive(folder: string, options: ArchiveOptions = {}): Archive {
  const { copiesDir = path.join(folder, 'copies'), isShared = true } = options
  const file = path.join(folder, 'archive.db')
  const hasPast = (): boolean => existsSync(copiesDir) || backupsIn(folder).length > 0

  function open(mayRestore: boolean): Database {
    const database = connect(file)
    try {
      if (database.formatVersion() > MIGRATIONS.length) throw newerFormat(file)
      // Asked twice, since another process may just have begun this archive.
      const isLost = database.formatVersion() <= 0 && hasPast() && database.formatVersion() <= 0
      if (!isLost || !mayRestore) {
        if (isShared) useWriteAheadLog(database)
        migrate(database)
        return database
      }
    } catch (error) {
      if (!mayRestore || !isMalformed(error)) {
        database.close()
        throw error
      }
    }
    database.close()
    restoreDatabase(database)
    return open(false)
  }

  try {
    return { ...open(true), copiesDir }
  } catch (cause) {
    if (cause instanceof BatonError) throw cause
    const message = `Cannot open the archive ${file}: ${causeOf(cause)}. It is left as it is.`
    throw new BatonError('unreadable', message, { path: file, cause })
  }
}
