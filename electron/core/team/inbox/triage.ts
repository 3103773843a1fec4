import type { ParsedInput } from '../../../../shared/contract'
import type { InboxEntry } from '../../../../shared/models/team-inbox'
import type { Addressed, Triage } from '../../archive/record-kinds'
import { idOf } from '../../dialects/team/names'
import { unpushedIds } from '../send/deliveries'
import { type Team, today } from '../workspace/team'
import { entryOf, handoffFinder } from './list'
import { putTriage, STATUS_ORDER, triageOf } from './records'

export type TriageChange = ParsedInput<'team.triage'>['changes'][number]

/** Keeps the statuses on this machine: all of them, or with an unknown id none. */
export async function triage(team: Team, changes: readonly TriageChange[]): Promise<InboxEntry[]> {
  const find = handoffFinder(team)
  const found = changes.map((change) => ({ change, handoff: find(change.id) }))
  const unpushed = unpushedIds(team)
  // The id names the status's file, so it must be that of a handoff that the team has.
  const isShared = ({ id, file }: Addressed): boolean =>
    idOf(file)?.normalize('NFC') === id && !unpushed.has(id)
  const entries = await team.context.archive.write(() =>
    found.map(({ change, handoff }) => {
      const before = triageOf(team, handoff.id)
      const after = {
        ...applied(before, change, today(team)),
        // It must outrank the status before it, also if that came from a clock that is ahead.
        changedMs: Math.max(Math.floor(team.context.clock()), before.changedMs + 1),
        isUntold: isShared(handoff),
      }
      putTriage(team, handoff.id, after)
      return entryOf(team, handoff, after)
    }),
  )
  team.context.changed('team')
  return entries
}

function applied(
  before: Triage,
  { status, note }: TriageChange,
  day: string,
): Omit<Triage, 'changedMs' | 'isUntold'> {
  const goesBack = STATUS_ORDER.indexOf(status) < STATUS_ORDER.indexOf(before.status)
  return {
    status,
    readDate: status === 'pending' ? null : (before.readDate ?? (status === 'read' ? day : null)),
    note: note?.trim() || (goesBack ? null : before.note),
    unsynced: goesBack || before.unsynced === 'reopened' ? 'reopened' : 'status',
  }
}
