import type { HandoffId, SessionId } from '../../shared/models/basics'
import type { Anchor } from '../../shared/models/conversation'
import type { HandoffSummary } from '../../shared/models/handoff'
import type { Session } from '../../shared/models/session'
import { call } from '../api/bridge'
import { type Match, reveal } from '../stores/navigation'
import { leapTo } from '../stores/reading'

/**
 * Opens a session where it was last read, or at an item of its conversation. `at` picks the day in
 * the timeline, which is otherwise the session's last.
 */
export function openSession(session: Session, anchor: Anchor | null = null, at?: string): void {
  const { id, project, endedAt, startedAt } = session
  if (anchor) leapTo(id, anchor)
  reveal(
    { kind: 'session', id, day: at ? { at, anchor: null } : undefined },
    { project, at: at ?? endedAt ?? startedAt },
    { tab: anchor && 'conversation', match: null },
  )
}

export function openHandoff(handoff: HandoffSummary, match: Match | null = null): void {
  const place = { project: handoff.project, at: handoff.writtenAt }
  reveal({ kind: 'handoff', id: handoff.id }, place, { tab: match?.line ? 'source' : null, match })
}

export async function openSessionById(id: SessionId): Promise<void> {
  openSession((await call('sessions.get', { id })).session)
}

export async function openHandoffById(id: HandoffId): Promise<void> {
  openHandoff((await call('handoffs.get', { id })).summary)
}
