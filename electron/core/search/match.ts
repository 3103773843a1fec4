import type { HandoffId } from '../../../shared/models/basics'
import type { Mirror } from '../db/open'
import type { Filters } from './filters'

/** The best place in one session, or the best version of one handoff. */
export type Match = {
  /** One match is kept for each. */
  group: string
  atMs: number
  weight: number
  /** Null when the search stopped before counting them all. */
  count: number | null
  /** The words stand next to each other, as typed. */
  isInSequence: boolean
} & (
  | { kind: 'session'; sessionId: string; messageId: number | null }
  | { kind: 'handoff'; handoffId: HandoffId }
)

export interface Search {
  mirror: Mirror
  filters: Filters
  fileIds: number[] | null
  /** How many sessions to find before stopping. */
  wanted: number
  /** The groups that earlier stages found, which a later one need not find again. */
  found: ReadonlyMap<string, Match>
}

export interface Expressions {
  match: string
  /** Null for a single word. */
  sequence: string | null
  /** Cheaper expressions that every match also meets. A common prefix is slow to expand. */
  preconditions?: string[]
}
