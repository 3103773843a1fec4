// What ran when a commit was written. A rebase keeps that time, and its id need not have been printed.
import type { Commit } from '../../../shared/models/timeline'
import { HOUR_MS } from '../../../shared/time'
import type { MessageRow } from './messages'
import type { Mirror } from './open'

/** A command can wait for approval, and then for hooks. */
const LONGEST_CALL_MS = 12 * HOUR_MS
/** Git cuts a commit's time to the second. */
export const COMMIT_TIME_SLACK_MS = 999

/** The calls of `git commit` that were under way, the first to end first. A session comes before its fork. */
export const commitCallsAt = (mirror: Mirror, project: string, writtenMs: number): MessageRow[] =>
  mirror.all(
    `SELECT call.* FROM commitCalls AS mark
       CROSS JOIN messages AS result ON result.fileId = mark.fileId AND result.callSeq = mark.seq
       CROSS JOIN messages AS call ON call.fileId = mark.fileId AND call.seq = mark.seq
       CROSS JOIN files AS file ON file.id = mark.fileId
       CROSS JOIN sessions ON sessions.sessionId = file.sessionId
     WHERE mark.atMs BETWEEN :writtenMs - ${LONGEST_CALL_MS} AND :writtenMs + ${COMMIT_TIME_SLACK_MS}
       AND result.atMs >= :writtenMs AND project = :project
       AND (file.isListed OR file.role = 'subagent')
     ORDER BY result.atMs, sessions.endedMs`,
    { project, writtenMs },
  )

/** The calls of any kind in one file that were under way when a commit was written. */
export const callsRunningAt = (mirror: Mirror, fileId: number, writtenMs: number): MessageRow[] =>
  mirror.all(
    `SELECT call.* FROM messages AS result
       CROSS JOIN messages AS call ON call.fileId = result.fileId AND call.seq = result.callSeq
     WHERE result.fileId = :fileId AND result.callSeq IS NOT NULL AND result.atMs >= :writtenMs
       AND call.atMs <= :writtenMs + ${COMMIT_TIME_SLACK_MS}`,
    { fileId, writtenMs },
  )

/** The commits that were written between a call and its result, oldest first. */
export function commitsWrittenBetween(
  mirror: Mirror,
  project: string | null,
  fromMs: number,
  toMs: number,
): Commit[] {
  const rows = mirror.all<Omit<Commit, 'at'> & { atMs: number }>(
    `SELECT sha, project, subject, author, atMs FROM commits
     WHERE project = ? AND atMs BETWEEN ? AND ? ORDER BY atMs`,
    project,
    fromMs - COMMIT_TIME_SLACK_MS,
    toMs,
  )
  return rows.map(({ atMs, ...commit }) => ({ ...commit, at: new Date(atMs).toISOString() }))
}
