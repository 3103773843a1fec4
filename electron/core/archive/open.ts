import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import { type Database, openDatabase, useWriteAheadLog } from '../system/database'
import { causeOf } from '../system/files'
import { MIGRATIONS } from './migrations'

/** All that cannot be rebuilt. */
export interface Archive extends Database {
  copiesDir: string
}

export function openArchive(folder: string): Archive {
  const file = path.join(folder, 'archive.db')
  let database: Database | undefined
  try {
    database = openDatabase(file)
    migrate(database)
    return { ...database, copiesDir: path.join(folder, 'copies') }
  } catch (cause) {
    database?.close()
    if (cause instanceof BatonError) throw cause
    const message = `Cannot open the archive ${file}: ${causeOf(cause)}. It is left as it is.`
    throw new BatonError('unreadable', message, { path: file, cause })
  }
}

function migrate(database: Database): void {
  if (database.formatVersion() > MIGRATIONS.length) throw newerFormat(database.path)
  useWriteAheadLog(database)
  database.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON')
  if (database.formatVersion() === MIGRATIONS.length) return
  database.writeNow(() => {
    MIGRATIONS.slice(database.formatVersion()).forEach(database.exec)
    database.exec(`PRAGMA user_version = ${MIGRATIONS.length}`)
  })
}

export function newerFormat(file: string): BatonError {
  const message = `${file} was written by a newer Baton, and is left as it is. Update Baton to open it.`
  return new BatonError('newer-format', message, { path: file })
}
