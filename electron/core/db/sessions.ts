import { BatonError } from '../../../shared/errors'
import { hasPrefix } from '../system/database'
import type { Facts } from '../transcripts/facts'
import type { FileRow } from './files'
import type { Mirror } from './open'

/** The file that stands for a session, with the project it belongs to. */
export interface SessionRow extends FileRow {
  sessionId: string
  project: string | null
  worktree: string | null
}

/** What a session's file says about it, whether that comes from the mirror or straight from the disk. */
export type KnownSession = Pick<
  SessionRow,
  | 'sessionId'
  | 'agent'
  | 'path'
  | 'root'
  | 'relativePath'
  | 'role'
  | 'source'
  | 'size'
  | 'cwd'
  | 'project'
  | 'worktree'
  | 'title'
  | 'startedMs'
  | 'endedMs'
> & { facts: Facts | SessionRow['facts'] }

/** Fragments can be searched and opened, but are not listed. */
export const IS_WHOLE = "source != 'fragments'"

export const sessionById = (mirror: Mirror, id: string): SessionRow | undefined =>
  mirror.get('SELECT * FROM sessions WHERE sessionId = +?', id)

/** At most two, which is enough to know whether the start is unique. */
export function sessionsStartingWith(mirror: Mirror, prefix: string): SessionRow[] {
  return mirror.all(
    `SELECT * FROM sessions WHERE ${hasPrefix('sessionId')} ORDER BY sessionId LIMIT 2`,
    { prefix },
  )
}

/** Takes an id or a unique start of one. */
export function findSession(mirror: Mirror, prefix: string): SessionRow {
  const [first, second] = sessionsStartingWith(mirror, prefix)
  if (!first) throw new BatonError('not-found', `No session has an id that starts with ${prefix}.`)
  if (!second || first.sessionId === prefix) return first
  const message = `Several sessions start with ${prefix}, such as ${first.sessionId} and ${second.sessionId}. Give more of the id.`
  throw new BatonError('ambiguous', message)
}

const SHORT_ID_CHARS = 8
/** A UUID of version 7 opens with its time. These hold the millisecond and three more digits. */
const TIMED_ID_CHARS = 18
const TIMED_ID = /^[\da-f]{8}-[\da-f]{4}-7/

/** The start of an id to print: `findSession` takes it now, and is unlikely to refuse it later. */
export function shortSessionId(mirror: Mirror, id: string): string {
  const sql = `SELECT 1 FROM files WHERE ${hasPrefix('sessionId')} AND sessionId != :id`
  let length = TIMED_ID.test(id) ? TIMED_ID_CHARS : SHORT_ID_CHARS
  while (length < id.length && mirror.get(sql, { prefix: id.slice(0, length), id })) length++
  return id.slice(0, length)
}

export interface SessionFilter {
  project?: string | null
  worktree?: string | null
  sinceMs?: number
  limit?: number | undefined
}

/** Newest first. */
export function listSessions(mirror: Mirror, filter: SessionFilter = {}): SessionRow[] {
  const { project = null, worktree = null, sinceMs = 0, limit = -1 } = filter
  return mirror.all(
    `SELECT * FROM sessions WHERE ${IS_WHOLE} AND endedMs >= :sinceMs
       ${project === null ? '' : 'AND cwd IN (SELECT cwd FROM folders WHERE project = :project)'}
       ${worktree === null ? '' : 'AND cwd IN (SELECT cwd FROM folders WHERE worktree = :worktree)'}
     ORDER BY endedMs DESC, sessionId DESC LIMIT :limit`,
    { project, worktree, sinceMs, limit },
  )
}

/** Oldest first, each once. */
export function subagentFiles(mirror: Mirror, session: KnownSession): FileRow[] {
  return mirror.all(
    `SELECT *, max((source = 'transcript') * 1e15 + size) FROM files
     WHERE sessionId = +? AND role = 'subagent' GROUP BY subagentId ORDER BY startedMs, subagentId`,
    session.sessionId,
  )
}

/** Null if it has none. A session can have hundreds, so their rows are not read for this. */
export function subagentsEndedMs(mirror: Mirror, { sessionId }: KnownSession): number | null {
  const sql = "SELECT max(endedMs) FROM files WHERE sessionId = +? AND role = 'subagent'"
  return mirror.column<number | null>(sql, sessionId)[0] ?? null
}

export function sessionsOfProject(mirror: Mirror, project: string): SessionRow[] {
  return mirror.all('SELECT * FROM sessions WHERE project = ?', project)
}

export function hasSessionAt(mirror: Mirror, cwd: string, fromMs: number, toMs: number): boolean {
  const sql = `SELECT 1 FROM sessions WHERE cwd = ? AND endedMs >= ? AND startedMs <= ? AND ${IS_WHOLE}`
  return mirror.get(sql, cwd, fromMs, toMs) !== undefined
}

export const branchesRecordedAt = (mirror: Mirror, cwd: string): string[] =>
  mirror.column(
    "SELECT DISTINCT value FROM files, json_each(facts, '$.branches') WHERE isListed AND cwd = ?",
    cwd,
  )

export const wholeSessionIds = (mirror: Mirror): string[] =>
  mirror.column(`SELECT sessionId FROM files WHERE isListed AND ${IS_WHOLE}`)

export function countSessions(mirror: Mirror): number {
  return mirror.column<number>(`SELECT count(*) FROM files WHERE isListed AND ${IS_WHOLE}`)[0] ?? 0
}

export interface WorktreeActivity {
  project: string
  worktree: string
  sessionCount: number
  endedMs: number
}

export function sessionActivity(mirror: Mirror): WorktreeActivity[] {
  return mirror.all(
    `SELECT project, worktree, count(*) AS sessionCount, max(endedMs) AS endedMs
     FROM sessions WHERE project IS NOT NULL AND ${IS_WHOLE} GROUP BY project, worktree`,
  )
}

export function sessionCountsSince(mirror: Mirror, sinceMs: number): Map<string, number> {
  const rows = mirror.all<{ project: string; count: number }>(
    `SELECT project, count(*) AS count FROM sessions WHERE endedMs >= ? AND ${IS_WHOLE} GROUP BY project`,
    sinceMs,
  )
  return new Map(rows.map(({ project, count }) => [project, count]))
}

/**
 * Other sessions that hold this one's last prompt or result, as a fork's copy of it does. A copy keeps
 * its times, so only those are looked into that start while this one ran.
 */
export function continuationsOf(mirror: Mirror, session: KnownSession): SessionRow[] {
  const { path, project, startedMs, endedMs } = session
  return mirror.all(
    `WITH last AS (SELECT key, atMs FROM messages
       WHERE fileId = (SELECT id FROM files WHERE path = :path)
         AND kind IN ('prompt', 'result', 'failure') AND key IS NOT NULL
       ORDER BY seq DESC LIMIT 1)
     SELECT sessions.* FROM last, sessions
     WHERE sessions.path != :path AND project IS :project AND +endedMs >= coalesce(last.atMs, :endedMs)
       AND startedMs BETWEEN :startedMs AND :endedMs
       AND EXISTS (SELECT 1 FROM messages WHERE fileId = sessions.id AND key = last.key)`,
    { path, project, startedMs, endedMs },
  )
}

/** The ids of other sessions that hold this one's first prompt: its forks, or what it forked from. */
export function forksOf(mirror: Mirror, { id, project, startedMs }: SessionRow): string[] {
  return mirror.column(
    `WITH first AS (SELECT key FROM messages
       WHERE fileId = :id AND kind = 'prompt' AND key IS NOT NULL ORDER BY seq LIMIT 1)
     SELECT sessionId FROM first, sessions
     WHERE sessions.id != :id AND project IS :project AND endedMs >= :startedMs
       AND EXISTS (SELECT 1 FROM messages WHERE fileId = sessions.id AND key = first.key)`,
    { id, project, startedMs },
  )
}
