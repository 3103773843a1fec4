import type { Ending } from '../../../shared/models/session'
import type { Context } from '../context'
import { handoffBody, listHandoffs } from '../db/handoffs'
import { hasPlaceholderNotes } from '../dialects/notes/placeholder'
import type { Examination } from '../recover/examine'
import { ofKind } from '../recover/findings/finding'

const BROKEN_OFF: Ending[] = ['cut-off', 'stopped', 'api-error', 'usage-limit', 'context-full']

/** Whether the session has ended with work in flight, and no handoff covers it. */
export function deservesOffer(
  { mirror }: Context,
  { session, workspace, findings, edits }: Examination,
): boolean {
  if (session.ending === 'live' || session.project === null || !workspace?.exists) return false
  const hasWorkInFlight =
    ofKind(findings, 'openTask', 'startedTask', 'running', 'unapproved', 'subagent').length > 0 ||
    edits.some(({ verdict }) => verdict === 'uncommitted') ||
    (BROKEN_OFF.includes(session.ending) && session.toolCallCount > 0)
  const endedMs = Date.parse(session.endedAt ?? '')
  const isCovered = listHandoffs(mirror, session.project, false)
    .filter(
      (row) =>
        row.sessionId === session.id ||
        (row.worktree === session.worktree && row.writtenMs >= endedMs),
    )
    .some((row) => !hasPlaceholderNotes(handoffBody(mirror, row.id).text))
  return hasWorkInFlight && !isCovered
}
