import type { InboxEntry, TriageStatus } from '../../../../shared/models/team-inbox'
import type { Triage } from '../../archive/record-kinds'
import { type Team, today } from '../workspace/team'
import { entryOf, handoffFinder } from './list'
import { putTriage, STATUS_ORDER, triageOf } from './records'

export interface TriageChange {
  id: string
  status: TriageStatus
  note?: string | undefined
}

/** Keeps the statuses on this machine: all of them, or with an unknown id none. */
export async function triage(team: Team, changes: readonly TriageChange[]): Promise<InboxEntry[]> {
  const find = handoffFinder(team)
  const found = changes.map((change) => ({ change, handoff: find(change.id) }))
  const entries = await team.context.archive.write(() =>
    found.map(({ change, handoff }) => {
      const after = applied(triageOf(team, handoff.id), change, today(team))
      putTriage(team, handoff.id, after)
      return entryOf(team, handoff, after)
    }),
  )
  team.context.changed('team')
  return entries
}

function applied(before: Triage, { status, note }: TriageChange, day: string): Triage {
  const goesBack = STATUS_ORDER.indexOf(status) < STATUS_ORDER.indexOf(before.status)
  return {
    status,
    readDate: status === 'pending' ? null : (before.readDate ?? (status === 'read' ? day : null)),
    note: note?.trim() || (goesBack ? null : before.note),
    unsynced: goesBack || before.unsynced === 'reopened' ? 'reopened' : 'status',
  }
}
