import type { HandoffId, SessionId } from '../../shared/models/basics'
import type { HandoffSummary } from '../../shared/models/handoff'
import type { Session } from '../../shared/models/session'
import { call } from '../api/bridge'
import { type Match, reveal } from '../stores/navigation'

export function openSession(session: Session, match: Match | null = null): void {
  const place = { project: session.project, at: session.endedAt ?? session.startedAt }
  reveal({ kind: 'session', id: session.id }, place, { tab: match && 'conversation', match })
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
