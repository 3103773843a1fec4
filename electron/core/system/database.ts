import { closeSync, mkdirSync, openSync, statSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type Sqlite from 'better-sqlite3'
import { BatonError, messageOf, tryOrNull } from '../../../shared/errors'
import { withSource } from './byte-source'
import { causeOf, errorCode, OWNER_ONLY_FILE, OWNER_ONLY_FOLDER } from './files'

export type Value = string | number | Buffer | null
export type Parameter = string | number | Buffer | null | object

/**
 * One connection. Statements are prepared once and kept. SQLite plans one anew for each value of a
 * parameter that could change the plan, as in `LIMIT ?`. Where that shows, write `+?`.
 */
export interface Database {
  path: string
  /** Of the file that was opened. It differs from the path's once that is deleted or replaced. */
  inode: number
  /* eslint-disable @typescript-eslint/no-unnecessary-type-parameters -- SQL has no types: the caller names the row. */
  get: <Row>(sql: string, ...parameters: Parameter[]) => Row | undefined
  all: <Row>(sql: string, ...parameters: Parameter[]) => Row[]
  /** The first column of every row. */
  column: <Cell>(sql: string, ...parameters: Parameter[]) => Cell[]
  /** For a query that gives one `json_group_array`: many rows cross in a third of the time. */
  list: <Item>(sql: string, ...parameters: Parameter[]) => Item[]
  /** Row by row. The connection can run nothing else meanwhile. */
  each: <Row>(sql: string) => Iterable<Row>
  /* eslint-enable @typescript-eslint/no-unnecessary-type-parameters */
  run: (sql: string, ...parameters: Parameter[]) => Sqlite.RunResult
  exec: (script: string) => void
  /** Gives SQL a function of any number of values. */
  define: (name: string, compute: (...values: Value[]) => number) => void
  /** Runs `work` as one transaction. Waiting for another writer does not block the thread. */
  write: <Result>(work: () => Result) => Promise<Result>
  /** The same, but blocks the thread while it waits. For opening only. */
  writeNow: (work: () => void) => void
  /** Takes the write lock if it is free. `close` gives it back. */
  tryBegin: () => boolean
  formatVersion: () => number
  /** Moves the write-ahead log into the file and empties it, so that deleted text leaves both. */
  truncateLog: () => Promise<void>
  close: () => void
}

const BLOCKING_WAIT_MS = 30_000
const RETRY_MS = 5
/** What bytes 18 and 19 of a database hold if it has a write-ahead log. */
const WAL_FORMAT = 2

const isBusy = (error: unknown): boolean => errorCode(error)?.startsWith('SQLITE_BUSY') ?? false

function connect(file: string): Sqlite.Database {
  // Loaded here, so that a command that needs no index does not pay for it.
  const Connection = createRequire(import.meta.url)('better-sqlite3') as typeof Sqlite
  return new Connection(file, { timeout: BLOCKING_WAIT_MS })
}

export function openDatabase(file: string): Database {
  const isOnDisk = file !== ':memory:'
  if (isOnDisk) createPrivately(file)
  const connection = connect(file)
  const statements = new Map<string, Sqlite.Statement<Parameter[]>>()

  function prepared(sql: string): Sqlite.Statement<Parameter[]> {
    const statement = statements.get(sql) ?? connection.prepare<Parameter[]>(sql)
    statements.set(sql, statement)
    return statement
  }

  function withoutWaiting(attempt: () => boolean): boolean {
    connection.pragma('busy_timeout = 0')
    try {
      return attempt()
    } catch (error) {
      if (isBusy(error)) return false
      throw error
    } finally {
      connection.pragma(`busy_timeout = ${BLOCKING_WAIT_MS}`)
    }
  }

  const tryBegin = (): boolean =>
    withoutWaiting(() => connection.exec('BEGIN IMMEDIATE').inTransaction)

  function finish<Result>(work: () => Result): Result {
    try {
      const result = work()
      connection.exec('COMMIT')
      return result
    } catch (cause) {
      if (!/^SQLITE_(FULL|IOERR|READONLY)/.test(errorCode(cause) ?? '')) throw cause
      throw new BatonError('unwritable', `Cannot write to ${file}: ${causeOf(cause)}.`, {
        path: file,
        cause,
      })
    } finally {
      if (connection.inTransaction) connection.exec('ROLLBACK')
    }
  }

  return {
    path: file,
    inode: isOnDisk ? statSync(file).ino : 0,
    get: (sql, ...parameters) => prepared(sql).get(...parameters) as never,
    all: (sql, ...parameters) => prepared(sql).all(...parameters) as never,
    column: (sql, ...parameters) =>
      prepared(sql)
        .pluck()
        .all(...parameters) as never,
    list: (sql, ...parameters) =>
      JSON.parse(
        prepared(sql)
          .pluck()
          .get(...parameters) as string,
      ) as never,
    each: (sql) => prepared(sql).iterate() as never,
    define: (name, compute) =>
      void connection.function(name, { deterministic: true, varargs: true }, compute),
    run: (sql, ...parameters) => prepared(sql).run(...parameters),
    exec: (script) => void connection.exec(script),
    async write(work) {
      while (!tryBegin()) await setTimeout(RETRY_MS)
      return finish(work)
    },
    writeNow(work) {
      connection.exec('BEGIN IMMEDIATE')
      finish(work)
    },
    tryBegin,
    formatVersion: () => Number(connection.pragma('user_version', { simple: true })),
    async truncateLog() {
      const truncate = (): boolean =>
        connection.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0
      while (!withoutWaiting(truncate)) await setTimeout(RETRY_MS)
    },
    close: () => void connection.close(),
  }
}

/** Empties a database that other processes have open, whatever part of it is corrupt. */
export function resetDatabase(file: string): void {
  // The log would bring back what is overwritten next.
  tryOrNull(() => withSource(connect(file), (old) => old.pragma('wal_checkpoint(TRUNCATE)')))
  // SQL cannot drop what it cannot read, so the first page, which lists all, is replaced.
  const firstPage = withSource(connect(':memory:'), (empty) =>
    empty.exec('PRAGMA user_version = 0').serialize(),
  )
  writeFileSync(file, firstPage.fill(WAL_FORMAT, 18, 20), { flag: 'r+' })
  withSource(connect(file), (emptied) => emptied.exec('VACUUM'))
}

/** SQLite gives its side files the mode of the database. */
export function createPrivately(file: string): void {
  mkdirSync(path.dirname(file), { recursive: true, mode: OWNER_ONLY_FOLDER })
  try {
    // Exclusively: closing any descriptor of an open database would drop this process's locks on it.
    closeSync(openSync(file, 'wx', OWNER_ONLY_FILE))
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error
  }
}

/** Switching the journal mode ignores the busy timeout when two processes do it at once. */
export function useWriteAheadLog(database: Database): void {
  const pause = new Int32Array(new SharedArrayBuffer(4))
  for (let waitedMs = 0; ; waitedMs += RETRY_MS) {
    try {
      return database.exec('PRAGMA journal_mode = WAL')
    } catch (error) {
      if (!isBusy(error) || waitedMs > BLOCKING_WAIT_MS) throw error
      Atomics.wait(pause, 0, 0, RETRY_MS)
    }
  }
}

/** Binds a list: `WHERE id IN (SELECT value FROM json_each(?))`. */
export const asList = (values: Iterable<string | number>): string => JSON.stringify([...values])

/** A test that a column starts with `:prefix`. Unlike LIKE, it can use the column's index. */
export const hasPrefix = (column: string): string =>
  `${column} >= :prefix AND ${column} < :prefix || char(0x10ffff)`

/** By message, since an error loses its code on the way from the indexer's thread. */
export const isMalformed = (error: unknown): boolean =>
  /disk image is malformed|malformed database schema|file is not a database|unsupported file format|no such (table|column|function)|has no column named/.test(
    messageOf(error),
  )

export function isIntact(database: Database): boolean {
  return tryOrNull(() => database.column('PRAGMA quick_check(1)')[0]) === 'ok'
}
