import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs'
import path from 'node:path'
import type { Agent } from '../../../shared/models/session'
import type { Checksum } from '../system/checksum'
import { relativeInside, statOrNull } from '../system/files'
import type { Archive } from './open'

/** A file of an agent, by its place under the agent's folder. */
export interface Original {
  agent: Agent
  root: string
  relativePath: string
  /** `remains` have no original: see `REMAINS_SUFFIX`. */
  role: 'session' | 'subagent' | 'companion' | 'remains'
  sessionId: string
  /** Where its session started. */
  cwd: string | null
}

/** One generation of an original. `size` and the checksums describe the bytes kept so far. */
export interface Copy extends Original, Checksum {
  id: number
  generation: number
  storedPath: string
  storedBytes: number
  /** The original's, once all of it is kept. */
  stamp: string
  modifiedMs: number
  keptMs: number
  /** The stored file's, as Baton left it. */
  storedStamp: string
  checkedMs: number
  /** Of the original's bytes, how many the last check could not read. */
  damagedBytes: number
}

/** Added to a transcript's path, it names the list of what that transcript has lost. */
export const REMAINS_SUFFIX = '.remains'

export type OriginalPlace = Pick<Original, 'root' | 'relativePath'>

/** Both parts are normal already, and `path.join` on every file shows in each command's time. */
export const pathOf = ({ root, relativePath }: OriginalPlace): string =>
  (root.endsWith(path.sep) ? root : root + path.sep) + relativePath.replaceAll('/', path.sep)

export const storedFileOf = (archive: Archive, { storedPath }: Pick<Copy, 'storedPath'>): string =>
  path.join(archive.copiesDir, storedPath)

/** Empty if there is no such file. */
export function storedFileStamp(archive: Archive, copy: Pick<Copy, 'storedPath'>): string {
  const stats = statOrNull(storedFileOf(archive, copy))
  return stats ? `${stats.size}:${stats.mtimeMs}` : ''
}

export const copyById = (archive: Archive, id: number): Copy | undefined =>
  archive.get('SELECT * FROM copies WHERE id = ?', id)

/** Oldest first. */
export const allCopies = (archive: Archive): Copy[] =>
  archive.all('SELECT * FROM copies ORDER BY generation, id')

export const damagedCopies = (archive: Archive): Copy[] =>
  archive.all('SELECT * FROM copies WHERE damagedBytes > 0')

/** Newest first. */
export function generationsAt(archive: Archive, { root, relativePath }: OriginalPlace): Copy[] {
  const sql = 'SELECT * FROM copies WHERE root = ? AND relativePath = ? ORDER BY generation DESC'
  return archive.all(sql, root, relativePath)
}

/** A generation counts from its first byte, so a file that was emptied does not hide its past. */
export function latestCopy(
  archive: Archive,
  { root, relativePath }: OriginalPlace,
): Copy | undefined {
  // In the order of the index: to set up a sort takes SQLite ten times as long as to find the row.
  const newest = (condition: string): Copy | undefined =>
    archive.get(
      `SELECT * FROM copies WHERE root = +? AND relativePath = +? AND ${condition}
       ORDER BY generation DESC LIMIT 1`,
      root,
      relativePath,
    )
  const latest = newest('true')
  return latest?.size === 0 ? (newest('size > 0') ?? latest) : latest
}

export type CopySummary = Pick<
  Copy,
  | 'id'
  | 'agent'
  | 'root'
  | 'relativePath'
  | 'role'
  | 'size'
  | 'stamp'
  | 'modifiedMs'
  | 'damagedBytes'
>

export function latestTranscriptCopies(archive: Archive): CopySummary[] {
  return archive.list(
    `SELECT json_group_array(json_object('id', id, 'agent', agent, 'root', root,
       'relativePath', relativePath, 'role', role, 'size', size, 'stamp', stamp, 'modifiedMs', modifiedMs,
       'damagedBytes', damagedBytes))
     FROM (SELECT *, max(generation) FROM copies
       WHERE role != 'companion' AND size > 0 GROUP BY root, relativePath)`,
  )
}

/** Oldest generation first. */
export function copiesOfSession(archive: Archive, sessionId: string): Copy[] {
  return archive.all('SELECT * FROM copies WHERE sessionId = ? ORDER BY generation', sessionId)
}

export function copiedSessions(archive: Archive): Pick<Copy, 'sessionId' | 'cwd'>[] {
  return archive.all('SELECT DISTINCT sessionId, cwd FROM copies')
}

export function removeCopies(archive: Archive, copies: readonly Copy[]): void {
  for (const copy of copies) {
    rmSync(storedFileOf(archive, copy), { force: true })
    removeEmptyFolders(path.dirname(storedFileOf(archive, copy)), archive.copiesDir)
    archive.run('DELETE FROM copies WHERE id = ?', copy.id)
  }
}

/** Their names tell of the project and the session. */
function removeEmptyFolders(folder: string, top: string): void {
  if (!relativeInside(top, folder) || !existsSync(folder) || readdirSync(folder).length > 0) return
  rmdirSync(folder)
  removeEmptyFolders(path.dirname(folder), top)
}

export function removeAllCopies(archive: Archive): void {
  rmSync(archive.copiesDir, { recursive: true, force: true })
  archive.exec('DELETE FROM copies; DELETE FROM prompts')
  // A dropped handoff is no copy, since it has no original.
  archive.exec("DELETE FROM versions WHERE origin != 'import'")
  archive.exec("DELETE FROM records WHERE kind IN ('checkpoint', 'replaced-file')")
}

export function archiveBytes(archive: Archive): number {
  const [bytes = 0] = archive.column<number>(
    `SELECT (SELECT total(storedBytes) FROM copies) + (page_count - freelist_count) * page_size
     FROM pragma_page_count, pragma_freelist_count, pragma_page_size`,
  )
  return bytes
}
