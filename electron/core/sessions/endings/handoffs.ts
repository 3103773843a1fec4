import path from 'node:path'
import { MINUTE_MS } from '../../../../shared/time'
import { savedVersions } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { factsOf } from '../../db/files'
import { handoffBody, type HandoffRow, handoffsSince } from '../../db/handoffs'
import { listSessions, sessionById } from '../../db/sessions'
import { TRAITS } from '../../dialects/traits'
import { handoffTimeMs } from '../../handoffs/current'
import type { Case } from './case'

/** `placeholder`: the notes dialect's hook ran for the session, but its Notes were never written. */
export type HandoffNews = 'written' | 'placeholder' | null

/** What handoffs say about the session's thread of work, since its last prompt. */
export function handoffNews(context: Context, session: Case): HandoffNews {
  const { row, facts, activeAtMs } = session
  if (row.project === null) return null
  const promptAtMs = facts.turn.promptAtMs ?? activeAtMs
  let news: HandoffNews = null
  for (const handoff of handoffsSince(context.mirror, row.project, promptAtMs - MINUTE_MS)) {
    // Of one that a session wrote, the transcript vouches for the file's time.
    const atMs = handoff.sessionId === null ? handoffTimeMs(handoff) : handoff.seenMs
    const { placeholder } = TRAITS[handoff.dialect]
    const text = placeholder ? handoffBody(context.mirror, handoff.id).text : ''
    const namedWriter = placeholder?.writerIn(text) ?? null
    if (placeholder?.isIn(text)) {
      if (handoff.state === 'current' && isLeftBy(context, handoff, namedWriter, session))
        news = 'placeholder'
    } else if (isForThread(context, handoff, session)) {
      const isOwn = (handoff.sessionId ?? namedWriter) === row.sessionId
      // Baton draws a handoff from one session, so it says nothing of another's work.
      if (!isOwn && savedVersions.get(context.archive, handoff.id)) continue
      // One that the session wrote itself counts if it went on to finish that turn.
      const hasFinished = facts.turn.phase === 'finished' || facts.turn.phase === 'replied'
      if (atMs >= (isOwn && hasFinished ? promptAtMs : activeAtMs)) return 'written'
    }
  }
  return news
}

function isForThread({ mirror }: Context, handoff: HandoffRow, { row, facts }: Case): boolean {
  const branch = facts.branches.at(-1) ?? null
  const { fileNameForBranch } = TRAITS[handoff.dialect]
  if (fileNameForBranch) return path.basename(handoff.path) === fileNameForBranch(branch)
  if ((handoff.worktree ?? handoff.project) !== row.worktree) return false
  const writer = handoff.sessionId === null ? undefined : sessionById(mirror, handoff.sessionId)
  const itsBranch = handoff.branch ?? (writer && factsOf(writer).branches.at(-1)) ?? null
  return branch === null || itsBranch === null || itsBranch === branch
}

/** Older hooks do not name the session. It is then the last one that had begun. */
function isLeftBy(
  { mirror }: Context,
  handoff: HandoffRow,
  named: string | null,
  { row }: Case,
): boolean {
  if (named !== null) return named === row.sessionId
  if (handoff.worktree !== row.worktree) return false
  const last = listSessions(mirror, { worktree: row.worktree, sinceMs: row.endedMs }).find(
    ({ startedMs }) => (startedMs ?? 0) < handoff.writtenMs + MINUTE_MS,
  )
  return last?.sessionId === row.sessionId
}
