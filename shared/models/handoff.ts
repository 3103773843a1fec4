import { z } from 'zod'
import { HandoffId, SessionId, Time } from './basics'

export const DialectId = z.enum(['digest', 'notes', 'team', 'bundle', 'session-map', 'freeform'])
export type DialectId = z.infer<typeof DialectId>

/** One statement, as inline Markdown, with its 1-based line in the decoded file. */
export const Item = z.object({ text: z.string(), line: z.number() })
export type Item = z.infer<typeof Item>

export const Section = z.enum([
  'nextSteps',
  'done',
  'partial',
  'notDone',
  'decisions',
  'failedApproaches',
  'questions',
  'cautions',
  'files',
])
export type Section = z.infer<typeof Section>

const Items = z.array(Item)

/** What a handoff says, the same for every dialect. A field that is not in the file stays empty. */
export const HandoffContent = z.object({
  dialect: DialectId,
  title: z.string().nullable(),
  writtenAt: Time.nullable(),
  /** False when the file names a day only; `writtenAt` is then the start of that local day. */
  hasTimeOfDay: z.boolean(),
  branch: z.string().nullable(),
  commit: z.string().nullable(),
  /** The repository knows `commit`, but the file does not say that it was the current one. */
  isCommitUnlabelled: z.literal(true).optional(),
  author: z.string().nullable(),
  recipients: z.array(z.string()),
  goal: z.string().nullable(),
  /** The project path or name that the file states. */
  statedProject: z.string().nullable(),
  /** Paths that the file lists as uncommitted when it was written. Null if it does not say. */
  uncommitted: z.array(z.string()).nullable(),
  /** A prompt for the next agent that the author wrote out. */
  readyPrompt: Item.nullable(),
  warnings: z.array(z.string()),
  nextSteps: Items,
  done: Items,
  partial: Items,
  notDone: Items,
  decisions: Items,
  failedApproaches: Items,
  questions: Items,
  cautions: Items,
  files: Items,
})
export type HandoffContent = z.infer<typeof HandoffContent>

/** How Baton came by a version. */
export const VersionOrigin = z.enum(['file', 'git', 'history', 'transcript', 'import'])
export type VersionOrigin = z.infer<typeof VersionOrigin>

/** Where `writtenAt` comes from. */
export const DateSource = z.enum(['stated', 'commit', 'modified'])
export type DateSource = z.infer<typeof DateSource>

/** One version of a handoff file, as lists show it. */
export const HandoffSummary = z.object({
  id: HandoffId,
  path: z.string(),
  dialect: DialectId,
  project: z.string().nullable(),
  worktree: z.string().nullable(),
  title: z.string().nullable(),
  /** What lists call it: the title, or the goal where the title names no topic. */
  headline: z.string().nullable(),
  writtenAt: Time,
  hasTimeOfDay: z.boolean(),
  dateSource: DateSource,
  nextStep: z.string().nullable(),
  branch: z.string().nullable(),
  /** `current` is on disk now; `earlier` was replaced; `deleted` is the last of a file now gone. */
  state: z.enum(['current', 'earlier', 'deleted']),
  origin: VersionOrigin,
  /** The session that wrote this version, where a transcript shows it. */
  sessionId: SessionId.nullable(),
})
export type HandoffSummary = z.infer<typeof HandoffSummary>

/** A failed approach or caution of an earlier version that a newer one no longer has. */
export const DroppedItem = Item.extend({ section: z.enum(['failedApproaches', 'cautions']) })
export type DroppedItem = z.infer<typeof DroppedItem>

export const Handoff = z.object({
  summary: HandoffSummary,
  content: HandoffContent,
  /** The decoded file, with secrets hidden. Its lines are those that items name. */
  source: z.string(),
  versionCount: z.number(),
  /** Dropped since the version before this one. */
  dropped: z.array(DroppedItem),
})
export type Handoff = z.infer<typeof Handoff>
