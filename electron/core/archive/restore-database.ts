import { chmodSync, copyFileSync, existsSync, renameSync, rmSync, statSync } from 'node:fs'
import path from 'node:path'
import type { Warning } from '../../../shared/models/basics'
import { type Database, isMalformed, type Value } from '../system/database'
import { errorCode, OWNER_ONLY_FILE, statOrNull } from '../system/files'
import { onceReleased } from '../system/held-files'
import { lockNow } from '../system/lock'
import { backupsIn } from './backups'
import { isSound, migrate, withConnection } from './connect'
import { SEALED_COLUMNS } from './migrations'
import { owedWork, restorations } from './record-kinds'

type Row = Record<string, Value>
type Table = keyof typeof SEALED_COLUMNS

export const setAsidePath = (file: string): string => `${file}.damaged`

/**
 * Makes a new database of the rows that are still good in the old one, and the rest from its backups.
 * Close it first. Does nothing if another process has replaced the file with that inode already.
 */
export function restoreDatabase({ path: file, inode }: Pick<Database, 'path' | 'inode'>): void {
  const release = lockNow(`${file}.lock`)
  const partial = `${file}.partial`
  try {
    if (statOrNull(file)?.ino !== inode) return
    const wasMissing = statSync(file).size === 0
    const backups = backupsIn(path.dirname(file))
    const sound = backups.find((backup) => isSound(backup.file))
    const needed = sound ? backups.slice(0, backups.indexOf(sound) + 1) : backups
    const backupMs = sound ? Math.floor(statSync(sound.file).mtimeMs) : null

    for (const side of ['', '-journal']) rmSync(partial + side, { force: true })
    withConnection(partial, (fresh) => {
      migrate(fresh)
      fresh.writeNow(() => {
        for (const from of [file, ...needed.map((backup) => backup.file)])
          withConnection(from, (source) => takeRows(source, fresh))
        fresh.run('UPDATE revision SET number = number + ?', backups[0]?.revision ?? 0)
        restorations.put(fresh, 'latest', { wasMissing, backupMs, isTold: false })
        owedWork.put(fresh, 'adopt', true)
        owedWork.put(fresh, 'purge', true)
      })
    })
    copyFileSync(file, setAsidePath(file))
    chmodSync(setAsidePath(file), OWNER_ONLY_FILE)
    onceReleased(() => {
      for (const side of ['-wal', '-shm', '-journal']) rmSync(file + side, { force: true })
      renameSync(partial, file)
    })
  } finally {
    rmSync(partial, { force: true })
    release()
  }
}

/** A row that `fresh` has already is the newer one, and stays. */
function takeRows(source: Database, fresh: Database): void {
  const seals = readSeals(source)
  const goodRows = function* (table: Table, order: string): Generator<Row> {
    const sql = `SELECT *, seal(${SEALED_COLUMNS[table]}) AS seal FROM ${table} ORDER BY ${order}`
    // From both ends, since reading stops at a damaged page.
    for (const query of [sql, `${sql} DESC`]) {
      try {
        for (const row of source.each<Row>(query)) if (seals?.has(row['seal']) ?? true) yield row
        return
      } catch (error) {
        if (!isDamage(error)) throw error
      }
    }
  }
  const insert = (table: Table, row: Row): boolean => {
    const columns = SEALED_COLUMNS[table]
    const sql = `INSERT OR IGNORE INTO ${table} (${columns}) VALUES (${columns.replace(/\w+/g, ':$&')})`
    return fresh.run(sql, row).changes > 0
  }

  const copyIds = new Set<Value | undefined>()
  for (const row of goodRows('copies', 'id')) if (insert('copies', row)) copyIds.add(row['id'])
  for (const row of goodRows('blocks', 'copyId'))
    if (copyIds.has(row['copyId'])) insert('blocks', row)
  for (const row of goodRows('versions', 'rowid')) insert('versions', row)
  for (const row of goodRows('prompts', 'id')) insert('prompts', { ...row, id: null })
  for (const row of goodRows('records', 'rowid')) insert('records', row)
}

/** Null where they cannot be read, or the format has none. Rows are then taken on trust. */
function readSeals(source: Database): Set<Value | undefined> | null {
  try {
    return new Set(source.column<Value>('SELECT value FROM seals'))
  } catch (error) {
    if (isDamage(error)) return null
    throw error
  }
}

const isDamage = (error: unknown): boolean =>
  isMalformed(error) || /^SQLITE_(ERROR|TOOBIG)/.test(errorCode(error) ?? '')

/** The notice stands for as long as the old file does. */
export function restorationWarnings(archive: Database): Warning[] {
  const aside = setAsidePath(archive.path)
  const restoration = existsSync(aside) ? restorations.get(archive, 'latest') : null
  if (!restoration) return []
  const { wasMissing, backupMs } = restoration
  const how =
    backupMs === null
      ? 'It had no sound backup, so only the copies and what could still be read were restored: check your forgotten sessions'
      : `Baton restored it from its backup of ${new Date(backupMs).toISOString()} and from the copies`
  const fault = wasMissing ? 'missing or empty' : 'damaged'
  const message = `The archive's database, archive.db, was ${fault}. ${how}. Delete this file when you like.`
  return [{ path: aside, message }]
}

/** The same, once: for a command, which lists no warnings. */
export async function untoldRestoration(archive: Database): Promise<Warning[]> {
  const restoration = restorations.get(archive, 'latest')
  if (!restoration || restoration.isTold) return []
  await archive.write(() => restorations.put(archive, 'latest', { ...restoration, isTold: true }))
  return restorationWarnings(archive)
}
