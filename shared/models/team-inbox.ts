import { z } from 'zod'
import { HandoffId, Warning } from './basics'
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
})
export type InboxEntry = z.infer<typeof InboxEntry>

export const Inbox = z.object({
  /** Pending first, then read, then done; newest first within each. */
  entries: z.array(InboxEntry),
  /** Why the list may be incomplete. */
  warnings: z.array(Warning),
})
export type Inbox = z.infer<typeof Inbox>

export const Received = z.object({
  entry: InboxEntry,
  card: TeamCard,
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
})
export type Checkout = z.infer<typeof Checkout>

export const PickUp = z.object({
  checkouts: z.array(Checkout),
  /** Against the repository that the handoff is about. Null if that is not on the right branch. */
  validation: Validation.nullable(),
  resume: ResumePrompt,
})
export type PickUp = z.infer<typeof PickUp>
