import type { TriageStatus } from '../../../../shared/models/team-inbox'
import { type Triage, triages } from '../../archive/record-kinds'
import type { Team } from '../workspace/team'
import { openStatuses, type Status } from './status-files'

const UNTOUCHED: Triage = {
  status: 'pending',
  readDate: null,
  note: null,
  unsynced: null,
  changedMs: 0,
  isUntold: false,
}

export const STATUS_ORDER: readonly TriageStatus[] = ['pending', 'read', 'done']

export const keyOf = ({ root }: Team, id: string): string => `${root}\n${id}`

/** The records of one kind that belong to a team, by id. */
export function ofTeam<Value>(team: Team, all: Map<string, Value>): Map<string, Value> {
  const start = keyOf(team, '')
  const own = [...all].filter(([key]) => key.startsWith(start))
  return new Map(own.map(([key, value]) => [key.slice(start.length), value]))
}

export const allTriages = (team: Team): Map<string, Triage> =>
  ofTeam(team, triages.all(team.context.archive))

export const storedTriage = (team: Team, id: string): Triage | null =>
  triages.get(team.context.archive, keyOf(team, id))

/** What the user decided last: on this machine, or on another that has pushed it. */
export function latestTriage(
  team: Team,
  stored: Triage | null,
  statuses: readonly Status[],
): Triage {
  const own = stored ?? UNTOUCHED
  const pushed = statuses.find(({ by }) => by === team.me.handle)
  if (!pushed || pushed.atMs <= own.changedMs) return own
  const { status, readDate, note, atMs } = pushed
  return { ...UNTOUCHED, status, readDate, note, changedMs: atMs }
}

export const triageOf = (team: Team, id: string): Triage =>
  latestTriage(team, storedTriage(team, id), openStatuses(team.memory).statuses(id))

/** Call it inside `archive.write`. */
export function putTriage(team: Team, id: string, triage: Triage): void {
  triages.put(team.context.archive, keyOf(team, id), triage, { project: team.root })
}
