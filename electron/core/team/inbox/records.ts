import type { TriageStatus } from '../../../../shared/models/team-inbox'
import { recordsOf } from '../../archive/records'
import type { Team } from '../workspace/team'
import type { Addressed } from './addressed'

export interface Triage {
  status: TriageStatus
  readDate: string | null
  note: string | null
  /** What the graph has not heard yet. `reopened` takes back a status that it may have. */
  unsynced: 'status' | 'reopened' | null
}

export const UNTOUCHED: Triage = { status: 'pending', readDate: null, note: null, unsynced: null }

export const STATUS_ORDER: readonly TriageStatus[] = ['pending', 'read', 'done']

const triages = recordsOf<Triage>('team-triage')

/** By workspace: the graph's last answer, which can be ahead of the files. */
export const graphInboxes = recordsOf<Addressed[]>('team-graph-inbox')

/** By workspace: the ids that have had their notification. */
export const announced = recordsOf<string[]>('team-announced')

export const keyOf = ({ root }: Team, id: string): string => `${root}\n${id}`

/** The records of one kind that belong to a team, by id. */
export function ofTeam<Value>(team: Team, all: Map<string, Value>): Map<string, Value> {
  const start = keyOf(team, '')
  const own = [...all].filter(([key]) => key.startsWith(start))
  return new Map(own.map(([key, value]) => [key.slice(start.length), value]))
}

export const allTriages = (team: Team): Map<string, Triage> =>
  ofTeam(team, triages.all(team.context.archive))

export const triageOf = (team: Team, id: string): Triage =>
  triages.get(team.context.archive, keyOf(team, id)) ?? UNTOUCHED

/** Call it inside `archive.write`. */
export function putTriage(team: Team, id: string, triage: Triage): void {
  triages.put(team.context.archive, keyOf(team, id), triage, { project: team.root })
}
