import type { Agent, SessionSource } from '../../../shared/models/session'
import type { Checksum } from '../system/checksum'
import { asList, hasPrefix } from '../system/database'
import type { Facts } from '../transcripts/facts'
import type { Mirror } from './open'
import { firstPassage, indexPassages, removePassages } from './passages'
import { WORK_TABLES } from './work-marks'

/** A transcript as far as it has been read: `size` is the offset to go on from. */
export interface FileRow extends Checksum {
  id: number
  path: string
  agent: Agent
  root: string
  relativePath: string
  role: 'session' | 'subagent'
  sessionId: string | null
  subagentId: string | null
  source: SessionSource
  cwd: string | null
  /** Short, with secrets hidden. */
  title: string | null
  startedMs: number | null
  /** The last time recorded, else the file's own. */
  endedMs: number
  hasExchanges: number
  /** Empty until the file has been read to its end. */
  stamp: string
  lineCount: number
  nextSeq: number
  facts: string
}

/** The stamp of a file that an earlier version read, and that is to be read again from its start. */
export const OUTDATED = 'outdated'

export type KnownFile = Pick<FileRow, 'id' | 'path' | 'stamp' | 'source' | 'size' | 'sessionId'>

/** The mirror keeps them as JSON, which is parsed only when asked for. */
export const factsOf = ({ facts }: { facts: Facts | string }): Facts =>
  typeof facts === 'string' ? (JSON.parse(facts) as Facts) : facts

export type WithFacts<Row> = Omit<Row, 'facts'> & { facts: Facts }

/** For a row whose facts several readers ask for. */
export const withFacts = <Row extends { facts: Facts | string }>(row: Row): WithFacts<Row> => ({
  ...row,
  facts: factsOf(row),
})

export const knownFiles = (mirror: Mirror): KnownFile[] =>
  mirror.list(
    `SELECT json_group_array(json_object('id', id, 'path', path, 'stamp', stamp, 'source', source,
       'size', size, 'sessionId', sessionId)) FROM files INDEXED BY fileStamps
     WHERE path IS NOT NULL`,
  )

export const fileAt = (mirror: Mirror, path: string): FileRow | undefined =>
  mirror.get('SELECT * FROM files WHERE path = ?', path)

export const fileById = (mirror: Mirror, id: number): FileRow | undefined =>
  mirror.get('SELECT * FROM files WHERE id = ? AND path IS NOT NULL', id)

export const filesOfSession = (mirror: Mirror, sessionId: string): FileRow[] =>
  mirror.all('SELECT * FROM files WHERE sessionId = ? ORDER BY startedMs, path', sessionId)

export type FileOnDisk = Pick<
  FileRow,
  'agent' | 'root' | 'relativePath' | 'role' | 'stamp' | 'size'
> & { sessionId: string; cwd: string | null; project: string | null }

/** Oldest first. `cwd` and `project` are those of the file's session. */
export function filesOnDisk(mirror: Mirror, sessionPrefix?: string): FileOnDisk[] {
  const ofSession = sessionPrefix === undefined ? '' : `AND ${hasPrefix('f.sessionId')}`
  return mirror.all(
    `SELECT f.agent, f.root, f.relativePath, f.role, f.stamp, f.size, f.sessionId, s.cwd, s.project
     FROM files f JOIN sessions s USING (sessionId)
     WHERE f.source = 'transcript' ${ofSession} ORDER BY s.endedMs, f.role DESC`,
    { prefix: sessionPrefix },
  )
}

/** Returns its id. Pass null for a file that has none yet. */
export function saveFile(mirror: Mirror, file: Omit<FileRow, 'id'>, id: number | null): number {
  const { lastInsertRowid } = mirror.run(
    `REPLACE INTO files VALUES (:id, :path, :agent, :root, :relativePath, :role, :sessionId,
       :subagentId, :source, 0, :cwd, :title, :startedMs, :endedMs, :hasExchanges, :stamp, :size,
       :crc, :tailCrc, :lineCount, :nextSeq, :facts)`,
    { ...file, id },
  )
  chooseListedFile(mirror, file.sessionId)
  return Number(lastInsertRowid)
}

export function setSource(mirror: Mirror, id: number, source: SessionSource, stamp: string): void {
  const [sessionId = null] = mirror.column<string | null>(
    'UPDATE files SET source = ?, stamp = ? WHERE id = ? RETURNING sessionId',
    source,
    stamp,
    id,
  )
  chooseListedFile(mirror, sessionId)
}

/** The titles of the sessions under one root, by the id of each file. */
export const titlesUnder = (
  mirror: Mirror,
  root: string,
): Pick<FileRow, 'id' | 'sessionId' | 'title'>[] =>
  mirror.all("SELECT id, sessionId, title FROM files WHERE root = ? AND role = 'session'", root)

export function setTitle(mirror: Mirror, id: number, title: string | null): void {
  mirror.run('UPDATE files SET title = ? WHERE id = ? AND path IS NOT NULL', title, id)
  indexPassages(mirror, [firstPassage(id)])
}

/**
 * One id can have several files, as after a project was moved or a prompt was edited. The one in
 * use stands for it. With none, the first thread that it spawned does.
 */
export function chooseListedFile(mirror: Mirror, sessionId: string | null): void {
  mirror.run(
    `UPDATE files SET isListed = NOT isListed
     WHERE sessionId = :sessionId AND isListed != (id IS coalesce(
       (SELECT id FROM files WHERE sessionId = :sessionId AND role = 'session' AND hasExchanges
        ORDER BY source = 'fragments', facts ->> '$.isSetAside', facts ->> '$.tookOverAtMs' DESC,
          source != 'transcript', endedMs DESC, size DESC, path LIMIT 1),
       (SELECT id FROM files WHERE sessionId = :sessionId AND hasExchanges
          AND facts ->> '$.origin.by' = 'agent'
        ORDER BY startedMs, source != 'transcript', path LIMIT 1)))`,
    { sessionId },
  )
}

/** Hides the files at once. `purgeRetired` deletes their messages. */
export function retireFiles(mirror: Mirror, files: readonly { id: number }[]): void {
  const chosen = 'IN (SELECT value FROM json_each(?))'
  const list = asList(files.map(({ id }) => id))
  const sessionIds = mirror.column<string | null>(
    `SELECT DISTINCT sessionId FROM files WHERE id ${chosen}`,
    list,
  )
  mirror.run(
    `UPDATE files SET path = NULL, sessionId = NULL, isListed = 0, title = NULL, facts = '{}'
     WHERE id ${chosen}`,
    list,
  )
  for (const table of ['damage', 'touchedFiles', 'handoffWrites', 'tasks', ...WORK_TABLES]) {
    mirror.run(`DELETE FROM ${table} WHERE fileId ${chosen}`, list)
  }
  for (const { id } of files) removePassages(mirror, id)
  for (const sessionId of sessionIds) chooseListedFile(mirror, sessionId)
}

/** The latest seen first, each with the version that wrote it last. */
export const unknownRecordTypes = (
  mirror: Mirror,
): { agent: Agent; type: string; count: number; version: string | null }[] =>
  mirror.all(
    `SELECT agent, seen.key AS type, sum(seen.value ->> 'count') AS count,
       seen.value ->> 'version' AS version, max(endedMs) AS lastMs
     FROM files, json_each(facts, '$.unknownTypes') seen
     GROUP BY agent, seen.key ORDER BY lastMs DESC, seen.key`,
  )

/** How a transcript begins. */
export interface Opening {
  cwd: string | null
  sessionId: string | null
}

export function knownOpening(mirror: Mirror, path: string): Opening | undefined {
  return mirror.get(
    `SELECT cwd, sessionId FROM files WHERE path = :path AND cwd IS NOT NULL
     UNION ALL SELECT cwd, sessionId FROM openings WHERE path = :path`,
    { path },
  )
}

export function saveOpening(mirror: Mirror, path: string, { cwd, sessionId }: Opening): void {
  mirror.run('REPLACE INTO openings VALUES (?, ?, ?)', path, cwd, sessionId)
}

/** Folders of which the mirror has no session, although transcripts begin there. */
export const unindexedFolders = (mirror: Mirror): string[] =>
  mirror.column('SELECT cwd FROM openings WHERE cwd IS NOT NULL EXCEPT SELECT cwd FROM folders')
