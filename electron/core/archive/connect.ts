import { crc32 } from 'node:zlib'
import { BatonError } from '../../../shared/errors'
import { withSource } from '../system/byte-source'
import { type Database, isMalformed, openDatabase, type Value } from '../system/database'
import { MIGRATIONS, SEALED_COLUMNS } from './migrations'

/** A stored format: 52 bits from two CRCs, so that no two rows are likely to share one. */
function seal(...values: Value[]): number {
  const parts = values.map((value) => (Buffer.isBuffer(value) ? value : JSON.stringify(value)))
  const chain = (crc: number, part: string | Buffer): number => crc32(',', crc32(part, crc))
  return (parts.reduceRight(chain, 0) >>> 12) * 2 ** 32 + parts.reduce(chain, 0)
}

/** Opens an archive's database or a backup of it, and reads nothing yet. */
export function connect(file: string): Database {
  const database = openDatabase(file)
  database.define('seal', seal)
  return database
}

export const withConnection = <Result>(file: string, use: (database: Database) => Result): Result =>
  withSource(connect(file), use)

export function migrate(database: Database): void {
  // Without recursive triggers, a row that REPLACE removes would leave its seal.
  database.exec(`PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;
    PRAGMA recursive_triggers = ON`)
  if (database.formatVersion() === MIGRATIONS.length) return
  database.writeNow(() => {
    MIGRATIONS.slice(database.formatVersion()).forEach(database.exec)
    database.exec(`PRAGMA user_version = ${MIGRATIONS.length}`)
  })
}

export const revisionNumber = (database: Database): number =>
  database.column<number>('SELECT number FROM revision')[0] ?? 0

/** Reads the whole file, on a connection of its own: an open one may have good pages in memory. */
export function isSound(file: string): boolean {
  const tables = Object.entries(SEALED_COLUMNS)
  const count = (filter: (columns: string) => string): string =>
    tables
      .map(([table, columns]) => `(SELECT count(*) FROM ${table} ${filter(columns)})`)
      .join(' + ')
  const unsealed = count((columns) => `WHERE seal(${columns}) NOT IN seals`)
  const isSealed = `SELECT ${unsealed} = 0 AND ${count(() => '')} = (SELECT count(*) FROM seals)`
  try {
    return withConnection(
      file,
      (database) =>
        database.column('PRAGMA integrity_check(1)')[0] === 'ok' &&
        hasKnownSchema(database) &&
        database.column(isSealed)[0] === 1,
    )
  } catch (error) {
    if (isMalformed(error)) return false
    throw error
  }
}

function hasKnownSchema(database: Database): boolean {
  const describe = (one: Database): string =>
    JSON.stringify(one.all('SELECT type, name, tbl_name, sql FROM sqlite_schema ORDER BY name'))
  return withConnection(':memory:', (fresh) => {
    migrate(fresh)
    return describe(fresh) === describe(database)
  })
}

export function newerFormat(file: string): BatonError {
  const message = `${file} was written by a newer Baton, and is left as it is. Update Baton to open it.`
  return new BatonError('newer-format', message, { path: file })
}

export const damagedDatabase = (file: string): BatonError =>
  new BatonError('unreadable', `The archive's database ${file} is damaged.`, { path: file })
