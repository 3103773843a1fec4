import { formatCount } from './amount'

/** What a backup or an import added: `3 sessions and 1 handoff version`. Null for nothing. */
export function describeTransfer(added: { sessions: number; handoffs: number }): string | null {
  const parts = [
    added.sessions > 0 && formatCount(added.sessions, 'session'),
    added.handoffs > 0 && formatCount(added.handoffs, 'handoff version'),
  ]
  return parts.filter(Boolean).join(' and ') || null
}
