import { z } from 'zod'
import { HandoffId, Path, SessionId } from './basics'
import { DialectId, HandoffSummary } from './handoff'

export const WritableDialect = DialectId.extract(['digest', 'notes', 'bundle', 'session-map'])
export type WritableDialect = z.infer<typeof WritableDialect>

export const MAX_DRAFT_ITEMS = 1000
export const MAX_DRAFT_TEXT_CHARS = 20_000

/** Inline Markdown. A writer folds it into one line. */
const Text = z.string().max(MAX_DRAFT_TEXT_CHARS)
const Texts = z.array(Text).max(MAX_DRAFT_ITEMS).default([])

/** A conclusion or a lesson that should outlast the handoff. */
export const Memory = z.object({
  text: Text,
  /** The user marked it, so it gets a memory file whatever its confidence. */
  isKept: z.boolean().default(true),
  /** Text from a transcript has none. */
  confidence: z.number().min(0).max(1).nullable().default(null),
  tags: Texts,
  /** Session map only: a tracked file in `.canon/context/` to add it to instead. */
  contextEntry: Path.nullable().default(null),
})
export type Memory = z.infer<typeof Memory>

/** What a handoff is to say, the same for every dialect. Any field can be left out. */
export const HandoffDraft = z.object({
  goal: Text.nullable().default(null),
  successCriteria: Text.nullable().default(null),
  /** The first is the one action to start with. */
  nextSteps: Texts,
  done: Texts,
  partial: Texts,
  notDone: Texts,
  /** Each as `choice — reason`. */
  decisions: Texts,
  failedApproaches: Texts,
  questions: Texts,
  cautions: Texts,
  files: Texts,
  /** Links to specs, pull requests and the like. */
  references: Texts,
  /** Quotations of the latest request, the plan and the last reply. */
  excerpts: Texts,
  /** Shell commands to run first. */
  commands: Texts,
  memories: z.array(Memory).max(MAX_DRAFT_ITEMS).default([]),
})
export type HandoffDraft = z.infer<typeof HandoffDraft>

const OPEN_WORK = ['goal', 'nextSteps', 'partial', 'notDone'] as const
const LESSONS = ['decisions', 'failedApproaches', 'questions', 'cautions'] as const
const RECORD = ['done', 'files', 'references', 'excerpts'] as const

/** The fields that each dialect has a place for. */
export const DRAFT_FIELDS: Record<WritableDialect, readonly (keyof HandoffDraft)[]> = {
  digest: [...OPEN_WORK, ...LESSONS, ...RECORD],
  notes: [...OPEN_WORK, ...LESSONS, ...RECORD, 'commands'],
  bundle: [...OPEN_WORK, ...LESSONS, ...RECORD, 'successCriteria', 'memories'],
  'session-map': [...OPEN_WORK, ...LESSONS, 'memories'],
}

/**
 * `new` is "New handoff". `recovery` is "Save as handoff" for a session that left none, which in
 * the notes dialect fills in the placeholder.
 */
export const Purpose = z.enum(['new', 'recovery'])
export type Purpose = z.infer<typeof Purpose>

/** Where a handoff goes, and whose it is. `writing.draft` works it out. */
export const WriteTarget = z.object({
  /** Where the work was done. The dialect decides which folder gets the file. */
  folder: Path,
  session: SessionId.nullable().default(null),
  /** The version that the draft was taken from, in place of a session. */
  handoff: HandoffId.nullable().default(null),
  dialect: WritableDialect,
  purpose: Purpose.default('new'),
})
export type WriteTarget = z.infer<typeof WriteTarget>

export const WriteOptions = z.object({
  /** Digest outside git: the file's name. Null takes the resumed or pinned one, or proposes one. */
  slug: z.string().min(1).nullable().default(null),
  /** Digest: those of `Preview.carried` that the user wants gone. */
  dropped: Texts,
  /** Session map: the role that the session holds. */
  role: z.literal('orchestrator').nullable().default(null),
  /** Session map: false if the caller does not commit, so that no tracked file is touched. */
  commits: z.boolean().default(true),
})
export type WriteOptions = z.infer<typeof WriteOptions>

export const Prefill = z.object({
  target: WriteTarget,
  draft: HandoffDraft,
  /** The draft without the user's changes. */
  prefilled: HandoffDraft,
  /** The draft has the changes that `writing.keepDraft` kept. */
  isEdited: z.boolean(),
})
export type Prefill = z.infer<typeof Prefill>

/**
 * `replace`: the file is in another dialect, hand-written or someone else's. `slug`: Baton chose the name.
 * `notes`: the reconstructed Notes are right. `rotate`: Notes that were just recovered move to history.
 */
export const AgreementId = z.enum(['replace', 'slug', 'notes', 'rotate'])
export type AgreementId = z.infer<typeof AgreementId>

export const Agreement = z.object({ id: AgreementId, question: z.string() })
export type Agreement = z.infer<typeof Agreement>

export const FileChange = z.object({
  path: z.string(),
  action: z.enum(['create', 'replace', 'delete']),
  /** In a few words: "Lists the handoff". */
  reason: z.string(),
})
export type FileChange = z.infer<typeof FileChange>

export const Preview = z.object({
  path: z.string(),
  /** The file as it would be written, with secrets hidden. */
  text: z.string(),
  /** Stands for the file as it is now. `writing.save` stops if that has changed. */
  stamp: z.string(),
  /** Why nothing would be written, such as that git already says it all. */
  declined: z.string().nullable(),
  /** Every file that would change, the handoff among them, in order. */
  changes: z.array(FileChange),
  /** Nothing is written until the user has said yes to each. */
  agreements: z.array(Agreement),
  warnings: z.array(z.string()),
  /** Failed approaches of the old handoff that the new one keeps. */
  carried: z.array(z.string()).nullable(),
  /** Digest outside git: the slug in use, and the sessions that could be continued instead. */
  slugs: z.object({ chosen: z.string(), others: z.array(z.string()) }).nullable(),
  /** An estimate. */
  tokens: z.number(),
  secretsHidden: z.number(),
})
export type Preview = z.infer<typeof Preview>

export const Saved = z.object({
  written: z.boolean(),
  path: z.string(),
  /** Why nothing was written. */
  reason: z.string().nullable(),
  /** The agreements that were missing. Empty when Baton itself declined. */
  unanswered: z.array(Agreement),
  warnings: z.array(z.string()),
  /** What to tell the user, line by line, in the dialect's own words. */
  report: z.array(z.string()),
  handoff: HandoffSummary.nullable(),
})
export type Saved = z.infer<typeof Saved>
