import { z } from 'zod'
import { HandoffId, Time } from './basics'
import { Item, Section } from './handoff'
import { Commit } from './timeline'

/**
 * `current`: nothing but the handoff itself has changed. `moved-on`: the workspace changed, but no
 * claim is affected. `drifted`: a claim is changed or broken. `unknown`: nothing to compare with.
 */
export const ValidationStatus = z.enum(['current', 'moved-on', 'drifted', 'unknown'])
export type ValidationStatus = z.infer<typeof ValidationStatus>

export const Verdict = z.enum(['broken', 'changed', 'holds', 'unchecked'])
export type Verdict = z.infer<typeof Verdict>

export const CitedCommit = Commit.omit({ project: true })
export type CitedCommit = z.infer<typeof CitedCommit>

/** The state that a handoff describes, and how far the workspace is from it. */
export const Base = z.object({
  /** The full id, or for a missing commit the id as the handoff states it. */
  commit: z.string().nullable(),
  source: z.enum(['stated', 'committed', 'dated', 'none']),
  relation: z.enum(['same', 'ancestor', 'diverged', 'missing']).nullable(),
  /** The commit that added the handoff itself does not count. */
  commitsSince: z.number().nullable(),
  /** Says which commit is the base, and why. */
  explanation: z.string(),
  /** The newest of the commits since, newest first. */
  commits: z.array(CitedCommit),
  branchThen: z.string().nullable(),
  branchNow: z.string().nullable(),
  /** Null if the handoff does not say and Baton did not see it being written. */
  uncommittedThen: z.array(z.string()).nullable(),
  uncommittedNow: z.array(z.string()),
})
export type Base = z.infer<typeof Base>

/** As in a unified diff: each line starts with a space, `-` or `+`. */
export const Hunk = z.object({
  oldStart: z.number(),
  oldLines: z.number(),
  newStart: z.number(),
  newLines: z.number(),
  lines: z.array(z.string()),
})
export type Hunk = z.infer<typeof Hunk>

/** A reference as the handoff wrote it, and where that is now: `src/a.ts:47`, `src/b.ts:52`. */
export const Move = z.object({ from: z.string(), to: z.string() })
export type Move = z.infer<typeof Move>

/** `other` is whatever stands in none of the lists, and `earlier` an older entry of a running log. */
export const ClaimSection = z.enum([...Section.options, 'other', 'earlier'])
export type ClaimSection = z.infer<typeof ClaimSection>

export const Claim = Item.extend({
  section: ClaimSection,
  verdict: Verdict,
  /** A sentence or two, with names in backticks. */
  evidence: z.string(),
  /** `done` means "may be done": code cannot tell finished from started. */
  reclassifiedAs: z.enum(['done', 'partial', 'notDone']).nullable(),
  /** The commit that changed or broke it. */
  commit: CitedCommit.nullable(),
  /** A claim that holds can have moves too, when its lines only shifted. */
  moves: z.array(Move),
  hunk: Hunk.extend({ path: z.string() }).nullable(),
})
export type Claim = z.infer<typeof Claim>

export const VerdictCounts = z.record(Verdict, z.number())
export type VerdictCounts = z.infer<typeof VerdictCounts>

export const Validation = z.object({
  /** The handoff file. */
  path: z.string(),
  /** The folder it was checked against. */
  worktree: z.string().nullable(),
  checkedAt: Time,
  status: ValidationStatus,
  /** Follows the status word: `HEAD is 3 commits ahead. One item marked done no longer holds.` */
  summary: z.string(),
  counts: VerdictCounts,
  /** What limited the check, such as a shallow clone or a rebase in progress. */
  notes: z.array(z.string()),
  base: Base,
  /** Files that differ from how they were when the handoff was written, by their present path. */
  changedFiles: z.array(z.string()),
  /** In the order of the file. */
  claims: z.array(Claim),
})
export type Validation = z.infer<typeof Validation>

/** What a row in a list shows. */
export const HandoffStatus = Validation.pick({ status: true, summary: true, counts: true }).extend({
  id: HandoffId,
})
export type HandoffStatus = z.infer<typeof HandoffStatus>

export const DiffFile = z.object({
  path: z.string(),
  renamedFrom: z.string().nullable(),
  change: z.enum(['added', 'modified', 'deleted', 'renamed']),
  /** Lines. Both are 0 for a binary file. */
  added: z.number(),
  removed: z.number(),
  isCited: z.boolean(),
  isUncommitted: z.boolean(),
  /** Why the file starts folded. */
  folded: z.enum(['binary', 'large']).nullable(),
})
export type DiffFile = z.infer<typeof DiffFile>

/** From the base to the working tree. */
export const Diff = z.object({
  /** The commit compared with. Null if there is none, and then there are no files. */
  from: z.string().nullable(),
  /** Cited files first, then by path. The handoff itself is left out. */
  files: z.array(DiffFile),
})
export type Diff = z.infer<typeof Diff>

export const Patch = z.object({
  hunks: z.array(Hunk),
  /** Why there are no hunks although the content differs. */
  omitted: z.enum(['binary', 'too-large']).nullable(),
})
export type Patch = z.infer<typeof Patch>
