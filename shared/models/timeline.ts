import { z } from 'zod'
import { SessionId, Time } from './basics'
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

/** What a session did on one day. The counts are as in `Session`. */
export const SessionDay = Session.pick({
  activeMs: true,
  promptCount: true,
  editCount: true,
  compactionCount: true,
}).extend({
  isFirst: z.boolean(),
  isLast: z.boolean(),
  /** Where the day begins in the conversation. */
  firstSeq: z.number(),
  /** The day's first few, shortened. Empty for a session of one day, whose title says it. */
  requests: z.array(z.string()),
})
export type SessionDay = z.infer<typeof SessionDay>

const place = {
  at: Time,
  /** Sorts like the entries. A UTC time from `toISOString` is a valid cursor too. */
  cursor: z.string(),
}

export const TimelineEntry = z.discriminatedUnion('kind', [
  /** One for each day on which it worked, at the end of that day's work. */
  z.object({ kind: z.literal('session'), ...place, session: Session, day: SessionDay }),
  z.object({ kind: z.literal('handoff'), ...place, handoff: HandoffSummary }),
  /** `sessionId` is the session whose command made it. */
  z.object({
    kind: z.literal('commit'),
    ...place,
    commit: Commit,
    sessionId: SessionId.nullable(),
  }),
])
export type TimelineEntry = z.infer<typeof TimelineEntry>

export const DayActivity = z.object({
  sessions: z.number(),
  handoffs: z.number(),
  commits: z.number(),
})
export type DayActivity = z.infer<typeof DayActivity>
