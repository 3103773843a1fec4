import { z } from 'zod'
import { Time } from './basics'
import { HandoffSummary } from './handoff'
import { Session } from './session'

export const Commit = z.object({
  sha: z.string(),
  project: z.string(),
  subject: z.string(),
  author: z.string(),
  at: Time,
})
export type Commit = z.infer<typeof Commit>

const place = {
  at: Time,
  /** Sorts like the entries. A UTC time from `toISOString` is a valid cursor too. */
  cursor: z.string(),
}

export const TimelineEntry = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('session'), ...place, session: Session }),
  z.object({ kind: z.literal('handoff'), ...place, handoff: HandoffSummary }),
  z.object({ kind: z.literal('commit'), ...place, commit: Commit }),
])
export type TimelineEntry = z.infer<typeof TimelineEntry>

export const DayActivity = z.object({
  sessions: z.number(),
  handoffs: z.number(),
  commits: z.number(),
})
export type DayActivity = z.infer<typeof DayActivity>
