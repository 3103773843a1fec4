import { z } from 'zod'
import { HandoffId, Time, Warning } from './basics'
import { ResumePrompt } from './prompt'
import { RepoState, TeamCard } from './team'
import { Validation } from './validation'

/** `read` is "still open". `done` also stands for "not relevant". */
export const TriageStatus = z.enum(['pending', 'read', 'done'])
export type TriageStatus = z.infer<typeof TriageStatus>

export const InboxEntry = z.object({
  /** `YYYY-MM-DD-<author>-<slug>`. */
  id: z.string(),
  workspace: z.string(),
  path: z.string(),
  topic: z.string(),
  author: z.string(),
  /** `YYYY-MM-DD`. */
  date: z.string(),
  status: TriageStatus,
  /** The day on which it was first kept open. */
  readDate: z.string().nullable(),
  note: z.string().nullable(),
  /** It is from before the last 14 days. */
  isOlder: z.boolean(),
  /** Its status has changed, and the sender has not been told. */
  isUntold: z.boolean(),
})
export type InboxEntry = z.infer<typeof InboxEntry>

/** What a teammate last made of a handoff. */
export const Reply = z.object({
  /** The display name. */
  from: z.string(),
  status: TriageStatus,
  note: z.string().nullable(),
  at: Time,
})
export type Reply = z.infer<typeof Reply>

/** A handoff that the user wrote, on any machine. */
export const SentEntry = InboxEntry.pick({
  id: true,
  workspace: true,
  topic: true,
  date: true,
}).extend({
  recipients: z.array(z.string()),
  /** One for each teammate, newest first. */
  replies: z.array(Reply),
})
export type SentEntry = z.infer<typeof SentEntry>

export const Inbox = z.object({
  /** Open, then older, then done. Within each, pending first and then newest first. */
  entries: z.array(InboxEntry),
  /** Why the list may be incomplete. */
  warnings: z.array(Warning),
})
export type Inbox = z.infer<typeof Inbox>

export const Received = z.object({
  entry: InboxEntry,
  card: TeamCard,
  replies: z.array(Reply),
  /** The same handoff in the timeline. Null until it is indexed. */
  handoffId: HandoffId.nullable(),
})
export type Received = z.infer<typeof Received>

/** One repository of a pick-up: what would happen to it, or what did. */
export const Checkout = RepoState.extend({
  folder: z.string(),
  /**
   * `planned` has not been tried. `on-branch`: the handoff's branch is checked out. `on-base`: that
   * branch is gone. `untouched`: the repository was left as it was.
   */
  state: z.enum(['planned', 'on-branch', 'on-base', 'untouched']),
  /** Follows the repository's name. */
  message: z.string(),
  /** After a pick-up: which of the sender's work the repository lacks, in a sentence or two. */
  missing: z.string().nullable(),
})
export type Checkout = z.infer<typeof Checkout>

export const PickUp = z.object({
  checkouts: z.array(Checkout),
  /** Against the repository that the handoff is about. Null if that lacks the branch or its work. */
  validation: Validation.nullable(),
  resume: ResumePrompt,
})
export type PickUp = z.infer<typeof PickUp>
