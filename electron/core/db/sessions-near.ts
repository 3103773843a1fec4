import { asList } from '../system/database'
import type { Mirror } from './open'
import type { SessionRow } from './sessions'

/** A session that touched none of the files may have written them through a command. */
const LATELY_MS = 3 * 3_600_000

/**
 * The sessions of a project that began by `untilMs`, the likeliest to have written these files first:
 * those that touched one or were at work around `atMs`, then the rest, each by nearness to `atMs`.
 */
export function sessionsNear(
  mirror: Mirror,
  project: string,
  paths: readonly string[],
  { atMs, untilMs, limit }: { atMs: number; untilMs: number; limit: number },
): SessionRow[] {
  return mirror.all(
    `SELECT * FROM (
       SELECT *, (SELECT min(abs(atMs - :atMs)) FROM workMarks WHERE fileId = sessions.id) AS distanceMs
       FROM sessions WHERE project = :project AND startedMs <= :untilMs) AS near
     ORDER BY distanceMs <= ${LATELY_MS} OR EXISTS (
       SELECT 1 FROM files JOIN touchedFiles ON fileId = files.id, json_each(:endings) AS ending
       WHERE files.sessionId = near.sessionId
         AND substr('/' || touchedFiles.path, -length(ending.value)) = ending.value) DESC,
       distanceMs, endedMs LIMIT :limit`,
    { project, endings: asList(paths.map((path) => `/${path}`)), atMs, untilMs, limit },
  )
}
