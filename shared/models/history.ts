import { z } from 'zod'
import { Time } from './basics'
import { Anchor } from './conversation'
import { PullRequest } from './pull-request'
import { Session } from './session'
import { Commit } from './timeline'

/** Something that the user said, shortened. */
const Said = z.object({ anchor: Anchor, text: z.string() })

export const Request = Said.extend({
  /** Counts from 1. */
  number: z.number(),
  at: Time.nullable(),
})
export type Request = z.infer<typeof Request>

/** A request, with what came of it. */
export const OutlineEntry = Request.extend({
  /** Typed while the agent worked on it. */
  additions: z.array(Said),
  /** From the session's worktree, in the order of their first edits. Subagents' are included. */
  files: z.array(z.string()),
  commits: z.array(
    z.object({
      sha: z.string(),
      subject: z.string(),
      /** Null where only the transcript tells of it: no local branch has it now. */
      inRepository: Commit.nullable(),
    }),
  ),
  pullRequests: z.array(PullRequest),
  /** The last command that failed, unless it passed later within this request. */
  failure: z.object({ anchor: Anchor, command: z.string(), error: z.string() }).nullable(),
  /** The start of the reply that closed it. Null if it was interrupted, or is still going on. */
  answer: z.string().nullable(),
})
export type OutlineEntry = z.infer<typeof OutlineEntry>

/** A session behind a change. */
export const Origin = z.object({
  session: Session,
  /** Null if its outline has none for this, as after a rewind. */
  request: Request.nullable(),
  /** The last request before it that says what is wanted, where it is only a "yes" or "commit". */
  follows: Request.nullable(),
  /** The edit, or failing that the commit command. */
  anchor: Anchor,
  at: Time.nullable(),
  /** How many of the change's telling lines its edits hold. */
  matchedLines: z.number(),
  /** The commit was written while one of its calls ran. */
  ranCommit: z.boolean(),
  /** The same in sentences. */
  evidence: z.array(z.string()),
})
export type Origin = z.infer<typeof Origin>

export const Why = z.object({
  project: z.string(),
  /** From the worktree's root. Null for a question about a whole commit. */
  path: z.string().nullable(),
  line: z.number().nullable(),
  /** Null also for a file that exists to hold secrets. */
  lineText: z.string().nullable(),
  /** Null for a change that is not committed. */
  commit: Commit.nullable(),
  /** The one that wrote and committed it first, then by their shares. A squashed commit can have several, and none means that none is known. */
  origins: z.array(Origin),
})
export type Why = z.infer<typeof Why>
