import { BatonError } from '../../../shared/errors'
import { newerFormat } from '../archive/connect'
import { type Database, openDatabase, useWriteAheadLog } from '../system/database'
import { causeOf } from '../system/files'
import { pruneWords } from './passages'
import { MIRROR_VERSION, SCHEMA } from './schema'
import { isCorruption, removeSetAside, setMirrorAside } from './set-aside'
import { OLDEST_UPGRADED_VERSION, upgradeMirror } from './upgrade'

/** The index of transcripts and handoffs. It can always be deleted and built again. */
export type Mirror = Database

const MAX_LOG_BYTES = 16 * 1024 * 1024

export function openMirror(file: string): Mirror {
  try {
    return openOrReplace(file)
  } catch (cause) {
    if (cause instanceof BatonError) throw cause
    const message = `Cannot open the mirror ${file}: ${causeOf(cause)}.`
    throw new BatonError('unreadable', message, { path: file, cause })
  }
}

function openOrReplace(file: string, mayReplace = true): Mirror {
  const mirror = openDatabase(file)
  try {
    prepare(mirror)
    return mirror
  } catch (error) {
    mirror.close()
    if (!mayReplace || !isCorruption(error)) throw error
    setMirrorAside(file, mirror.inode)
    return openOrReplace(file, false)
  }
}

function prepare(mirror: Mirror): void {
  if (mirror.formatVersion() > MIRROR_VERSION) throw newerFormat(mirror.path)
  useWriteAheadLog(mirror)
  mirror.exec(`PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = ${MAX_LOG_BYTES}`)
  if (mirror.formatVersion() === MIRROR_VERSION) return
  // Another process may have made the tables since the look above.
  mirror.writeNow(() => {
    if (mirror.formatVersion() < OLDEST_UPGRADED_VERSION) emptyMirror(mirror)
    else if (mirror.formatVersion() < MIRROR_VERSION) upgradeMirror(mirror)
  })
}

/** In place, since other processes have the file open. */
export function emptyMirror(mirror: Mirror): void {
  const objects = mirror.all<{ type: string; name: string }>(
    `SELECT type, name FROM pragma_table_list
     WHERE schema = 'main' AND type != 'shadow' AND name NOT LIKE 'sqlite%'`,
  )
  for (const { type, name } of objects) {
    mirror.exec(`DROP ${type === 'view' ? 'VIEW' : 'TABLE'} "${name}"`)
  }
  mirror.exec(`${SCHEMA} PRAGMA user_version = ${MIRROR_VERSION}`)
}

/**
 * Leaves no trace of deleted rows. A full-text index keeps their words until it is merged, and
 * pages freed by earlier work keep their bytes until the file is written anew.
 */
export async function scrubMirror(mirror: Mirror): Promise<void> {
  removeSetAside(mirror.path)
  mirror.exec('PRAGMA secure_delete = ON')
  try {
    await mirror.write(() => pruneWords(mirror))
    for (const index of ['proseIndex', 'toolIndex', 'handoffIndex', 'passageIndex']) {
      await mirror.write(() => mirror.exec(`INSERT INTO ${index} (${index}) VALUES ('optimize')`))
    }
    mirror.exec('VACUUM')
  } finally {
    mirror.exec('PRAGMA secure_delete = OFF')
  }
  await mirror.truncateLog()
}
