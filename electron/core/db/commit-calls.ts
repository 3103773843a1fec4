// Which session made a commit: the one whose `git commit` was running when the commit was written.
// A rebase keeps that time, and a commit's id need not have been printed.
import type { Anchor } from '../../../shared/models/conversation'
import type { Commit } from '../../../shared/models/timeline'
import type { MessageRow } from './messages'
import type { Mirror } from './open'

/** A command can wait for approval, and then for hooks. */
const LONGEST_CALL_MS = 12 * 3_600_000
/** Git cuts a commit's time to the second. */
export const COMMIT_TIME_SLACK_MS = 999

export interface CommitCall {
  sessionId: string
  anchor: Anchor
  atMs: number | null
}

/** Of several that ran at once, the one that ended first. Of a session and its fork, the session. */
export function commitCallAt(
  mirror: Mirror,
  project: string,
  writtenMs: number,
): CommitCall | undefined {
  const call = mirror.get<Anchor & { sessionId: string; atMs: number }>(
    `SELECT sessions.sessionId, iif(file.isListed, NULL, file.subagentId) AS subagent, call.seq, call.atMs
     FROM commitCalls AS call
       CROSS JOIN messages AS result ON result.fileId = call.fileId AND result.callSeq = call.seq
       CROSS JOIN files AS file ON file.id = call.fileId
       CROSS JOIN sessions ON sessions.sessionId = file.sessionId
     WHERE call.atMs BETWEEN :writtenMs - ${LONGEST_CALL_MS} AND :writtenMs + ${COMMIT_TIME_SLACK_MS}
       AND result.atMs >= :writtenMs AND project = :project
       AND (file.isListed OR file.role = 'subagent')
     ORDER BY result.atMs, sessions.endedMs LIMIT 1`,
    { project, writtenMs },
  )
  if (!call) return undefined
  const { subagent, seq, ...rest } = call
  return { ...rest, anchor: { subagent, seq } }
}

/** The calls of any kind in one file that were under way when a commit was written. */
export const callsRunningAt = (mirror: Mirror, fileId: number, writtenMs: number): MessageRow[] =>
  mirror.all(
    `SELECT call.* FROM messages AS result
       CROSS JOIN messages AS call ON call.fileId = result.fileId AND call.seq = result.callSeq
     WHERE result.fileId = :fileId AND result.callSeq IS NOT NULL AND result.atMs >= :writtenMs
       AND call.atMs <= :writtenMs + ${COMMIT_TIME_SLACK_MS}`,
    { fileId, writtenMs },
  )

/** The commits that a session's command made between its call and its result, oldest first. */
export function commitsMadeBetween(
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
