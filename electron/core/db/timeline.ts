import type { DayActivity } from '../../../shared/models/timeline'
import type { Mirror } from './open'
import { IS_WHOLE } from './sessions'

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
  session: `SELECT sessionId AS id, project, endedMs AS atMs, 's' || sessionId AS key
    FROM sessions WHERE ${IS_WHOLE}`,
  // Versions of one file often state the same time, so the newer content must sort later.
  handoff: `SELECT id, project, writtenMs AS atMs, format('v%014d', seenMs) || id AS key FROM handoffs`,
  commit: `SELECT sha AS id, project, atMs, 'c' || sha || project AS key FROM commits`,
}
const KINDS = Object.keys(SOURCES) as EntryKind[]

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
  const count = (kind: EntryKind): number =>
    mirror.column<number>(
      `SELECT count(*) FROM (${SOURCES[kind]})
       WHERE ${inProject(project)} AND atMs >= +:fromMs AND atMs < +:toMs`,
      { project, fromMs, toMs },
    )[0] ?? 0
  return { sessions: count('session'), handoffs: count('handoff'), commits: count('commit') }
}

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
