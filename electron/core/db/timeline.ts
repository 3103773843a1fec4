import { startOfDay } from 'date-fns/startOfDay'
import type { DayActivity } from '../../../shared/models/timeline'
import type { Mirror } from './open'
import { IS_WHOLE } from './sessions'
import { QUARTER_MS, type WorkMark } from './work-marks'

export type EntryKind = 'session' | 'handoff' | 'commit'

/** Entries are ordered by time, then by key. */
export interface TimelinePlace {
  atMs: number
  key: string
}

export interface TimelineRow extends TimelinePlace {
  kind: EntryKind
  id: string
  project: string | null
}

const SOURCES: Record<EntryKind, string> = {
  session: `SELECT sessionId AS id, project, mark.atMs, 's' || sessionId AS key
    FROM workMarks AS mark JOIN sessions ON sessions.id = mark.fileId
    WHERE ${IS_WHOLE} AND endsDay(mark.atMs, (SELECT atMs FROM workMarks
      WHERE fileId = mark.fileId AND quarter > mark.quarter ORDER BY quarter LIMIT 1))`,
  // Versions of one file often state the same time, so the newer content must sort later.
  handoff: `SELECT id, project, writtenMs AS atMs, format('v%014d', seenMs) || id AS key FROM handoffs`,
  commit: `SELECT sha AS id, project, atMs, 'c' || sha || project AS key FROM commits`,
}
const KINDS = Object.keys(SOURCES) as EntryKind[]

const prepared = new WeakSet<Mirror>()

/** SQLite's own local time can differ from Node's, which the window shares. */
function defineEndsDay(mirror: Mirror): void {
  if (prepared.has(mirror)) return
  prepared.add(mirror)
  mirror.define('endsDay', (atMs, nextMs) =>
    Number(nextMs === null || startOfDay(Number(nextMs)).getTime() > Number(atMs)),
  )
}

const inProject = (project: string | null): string =>
  project === null ? ':project IS NULL' : 'project = +:project'

/** The entries nearest to a place, on one side of it, the nearest first. */
export function entriesBeyond(
  mirror: Mirror,
  project: string | null,
  from: TimelinePlace,
  direction: 'older' | 'newer',
  limit: number,
): TimelineRow[] {
  defineEndsDay(mirror)
  const [sign, order] = direction === 'older' ? ['<', 'DESC'] : ['>', 'ASC']
  const nearest = `ORDER BY atMs ${order}, key ${order} LIMIT :limit`
  const parts = KINDS.map(
    (kind) => `SELECT * FROM (SELECT '${kind}' AS kind, * FROM (${SOURCES[kind]})
      WHERE ${inProject(project)} AND atMs ${sign}= :atMs AND (atMs != :atMs OR key ${sign} :key)
      ${nearest})`,
  )
  return mirror.all(`${parts.join(' UNION ALL ')} ${nearest}`, { ...from, project, limit })
}

export function activityBetween(
  mirror: Mirror,
  project: string | null,
  fromMs: number,
  toMs: number,
): DayActivity {
  defineEndsDay(mirror)
  const count = (kind: EntryKind): number =>
    mirror.column<number>(
      `SELECT count(*) FROM (${SOURCES[kind]})
       WHERE ${inProject(project)} AND atMs >= +:fromMs AND atMs < +:toMs`,
      { project, fromMs, toMs },
    )[0] ?? 0
  return { sessions: count('session'), handoffs: count('handoff'), commits: count('commit') }
}

/** A session's totals at the last mark up to a time. */
export const markUpTo = (mirror: Mirror, fileId: number, atMs: number): WorkMark | undefined =>
  mirror.get(
    'SELECT * FROM workMarks WHERE fileId = ? AND quarter <= ? ORDER BY quarter DESC LIMIT 1',
    fileId,
    Math.floor(atMs / QUARTER_MS),
  )

export const worksAfter = (mirror: Mirror, fileId: number, atMs: number): boolean =>
  mirror.get(
    'SELECT 1 FROM workMarks WHERE fileId = ? AND quarter > ?',
    fileId,
    Math.floor(atMs / QUARTER_MS),
  ) !== undefined

export const promptsBetween = (
  mirror: Mirror,
  fileId: number,
  afterSeq: number,
  lastSeq: number,
  limit: number,
): { seq: number; text: string }[] =>
  mirror.all(
    `SELECT seq, text FROM messages
     WHERE fileId = ? AND seq > ? AND seq <= ? AND kind = 'prompt' ORDER BY seq LIMIT +?`,
    fileId,
    afterSeq,
    lastSeq,
    limit,
  )

export interface CommitRow {
  sha: string
  project: string
  subject: string
  author: string
}

export const commitRow = (
  mirror: Mirror,
  project: string | null,
  sha: string,
): CommitRow | undefined =>
  mirror.get(
    'SELECT sha, project, subject, author FROM commits WHERE project = ? AND sha = ?',
    project,
    sha,
  )
