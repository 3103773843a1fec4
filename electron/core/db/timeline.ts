import memoize from 'memoize'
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

/** A fork begins with a copy of another session. Those marks count for the one that ended first. */
const IS_COPIED = `EXISTS (
  SELECT 1 FROM workMarks AS twin CROSS JOIN files AS other ON other.id = twin.fileId
  WHERE twin.atMs = mark.atMs AND twin.activeMs = mark.activeMs AND twin.fileId != mark.fileId
    AND other.isListed AND other.cwd = sessions.cwd AND other.startedMs = sessions.startedMs
    AND (other.endedMs, other.id) < (sessions.endedMs, sessions.id)
    AND EXISTS (SELECT 1 FROM workMarks WHERE fileId = mark.fileId AND quarter > mark.quarter))`

const SESSION_MARKS = `SELECT sessionId AS id, project, mark.atMs, 's' || sessionId AS key
  FROM workMarks AS mark JOIN sessions ON sessions.id = mark.fileId
  WHERE ${IS_WHOLE} AND NOT ${IS_COPIED}`

const SOURCES: Record<EntryKind, string> = {
  // The project's files are listed first, so that the marks of others are passed in the index alone.
  session: `${SESSION_MARKS}
    AND (:project IS NULL OR mark.fileId IN (SELECT id FROM folders CROSS JOIN files USING (cwd)
      WHERE folders.project = +:project AND isListed))
    AND endsDay(mark.atMs, (SELECT atMs FROM workMarks
      WHERE fileId = mark.fileId AND quarter > mark.quarter ORDER BY quarter LIMIT 1), :timeZone)`,
  // Versions of one file often state the same time, so the newer content must sort later.
  handoff: `SELECT id, project, writtenMs AS atMs, format('v%014d', seenMs) || id AS key FROM handoffs`,
  commit: `SELECT sha AS id, project, atMs, 'c' || sha || project AS key FROM commits`,
}
const KINDS = Object.keys(SOURCES) as EntryKind[]

const dateFormatIn = memoize((timeZone: string) => new Intl.DateTimeFormat('en', { timeZone }))

export const isSameDayIn = (timeZone: string, oneMs: number, otherMs: number): boolean =>
  dateFormatIn(timeZone).format(oneMs) === dateFormatIn(timeZone).format(otherMs)

const defineEndsDay = memoize(
  (mirror: Mirror) =>
    mirror.define('endsDay', (atMs, nextMs, timeZone) =>
      Number(nextMs === null || !isSameDayIn(String(timeZone), Number(atMs), Number(nextMs))),
    ),
  { cache: new WeakMap() },
)

const inProject = (project: string | null): string =>
  project === null ? ':project IS NULL' : 'project = +:project'

/** The entries nearest to a place, on one side of it, the nearest first. */
export function entriesBeyond(
  mirror: Mirror,
  { project, timeZone }: { project: string | null; timeZone: string },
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
  return mirror.all(`${parts.join(' UNION ALL ')} ${nearest}`, {
    ...from,
    project,
    timeZone,
    limit,
  })
}

export function activityBetween(
  mirror: Mirror,
  project: string | null,
  fromMs: number,
  toMs: number,
): DayActivity {
  const count = (source: string, counted = '*'): number =>
    mirror.column<number>(
      `SELECT count(${counted}) FROM (${source})
       WHERE ${inProject(project)} AND atMs >= +:fromMs AND atMs < +:toMs`,
      { project, fromMs, toMs },
    )[0] ?? 0
  return {
    sessions: count(SESSION_MARKS, 'DISTINCT id'),
    handoffs: count(SOURCES.handoff),
    commits: count(SOURCES.commit),
  }
}

/** The longest day has 25 hours. */
const MOST_MARKS_IN_DAY = 100

/** A session's marks up to a time, the latest first: enough of them to reach the day before. */
export const marksUpTo = (mirror: Mirror, fileId: number, atMs: number): WorkMark[] =>
  mirror.all(
    `SELECT * FROM workMarks WHERE fileId = ? AND quarter <= ?
     ORDER BY quarter DESC LIMIT ${MOST_MARKS_IN_DAY + 1}`,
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
