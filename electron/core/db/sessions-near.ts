import { HOUR_MS } from '../../../shared/time'
import { asList } from '../system/database'
import type { Mirror } from './open'
import type { SessionRow } from './sessions'

/** A session that touched none of the files may have written them through a command. */
const LATELY_MS = 3 * HOUR_MS
/** Each is then read whole. */
const MOST_SESSIONS = 12
const FEWEST_SESSIONS = 3

/**
 * The sessions of a project that may have written these files by `untilMs`, the nearest to `atMs`
 * first: those that touched one or were at work around then, and the next nearest if those are few.
 */
export function sessionsNear(
  mirror: Mirror,
  project: string,
  paths: readonly string[],
  times: { atMs: number; untilMs: number },
): SessionRow[] {
  const rows = mirror.all<SessionRow & { isLikely: number }>(
    `SELECT *, distanceMs <= ${LATELY_MS} OR EXISTS (
       SELECT 1 FROM files JOIN touchedFiles ON fileId = files.id, json_each(:endings) AS ending
       WHERE files.sessionId = near.sessionId
         AND substr('/' || touchedFiles.path, -length(ending.value)) = ending.value) AS isLikely
     FROM (SELECT *,
         (SELECT min(abs(atMs - :atMs)) FROM workMarks WHERE fileId = sessions.id) AS distanceMs
       FROM sessions WHERE project = :project AND startedMs <= :untilMs) AS near
     ORDER BY isLikely DESC, distanceMs, endedMs LIMIT ${MOST_SESSIONS}`,
    { project, endings: asList(paths.map((path) => `/${path}`)), ...times },
  )
  return rows.filter(({ isLikely }, rank) => isLikely || rank < FEWEST_SESSIONS)
}
