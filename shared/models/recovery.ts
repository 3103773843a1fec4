import { z } from 'zod'
import { SessionId, Time } from './basics'
import { Anchor } from './conversation'
import { PromptItem, PromptPart, PromptSection, ResumePrompt } from './prompt'
import { Ending } from './session'

export const EditVerdict = z.enum([
  'committed',
  'uncommitted',
  'changed-since',
  'reverted',
  'failed',
  'never-applied',
  'unknown',
])
export type EditVerdict = z.infer<typeof EditVerdict>

/** One change that a session or one of its subagents tried. */
export const Edit = z.object({
  toolUseId: z.string(),
  /** From the worktree's root with forward slashes, or absolute if outside it. */
  path: z.string(),
  verdict: EditVerdict,
  /** The verdict in a few words, with its evidence: "Committed in 7c2e410". */
  detail: z.string(),
  /** The commit that brought it, where that could be verified. */
  commit: z.string().nullable(),
  /** The working tree has it now. One committed on another branch is not on disk. */
  isOnDisk: z.boolean(),
  /** It no longer matters: the session replaced it, made up for it or went back on it. */
  isSuperseded: z.boolean(),
  /** It was made or under way, and is missing now. The patch of its file brings it back. */
  isLost: z.boolean(),
  anchor: Anchor,
  at: Time.nullable(),
})
export type Edit = z.infer<typeof Edit>

/** An uncommitted change in the working tree that no recorded edit explains. */
export const OtherChange = z.object({
  path: z.string(),
  state: z.enum(['modified', 'added', 'deleted', 'renamed', 'untracked', 'conflicted']),
  /** The session's last command that named the file, and so may have changed it. */
  command: z.string().nullable(),
})
export type OtherChange = z.infer<typeof OtherChange>

export const DraftItem = PromptItem.extend({
  /** Its place in the conversation. Null for what Baton found in the workspace. */
  anchor: Anchor.nullable(),
  at: Time.nullable(),
  isBeforeCompaction: z.boolean(),
  /** The file that it is about. */
  path: z.string().nullable(),
  /** The words that it quotes, which the user can make a rule of the project. */
  quote: z.string().nullable(),
  isProjectRule: z.boolean(),
  /** What became of it in the prompt. `left-out` means for lack of room. */
  state: z.enum(['shown', 'shortened', 'left-out', 'unticked']),
})
export type DraftItem = z.infer<typeof DraftItem>

const Texts = z.array(z.string())

/** A session's state under a handoff's headings, as inline Markdown, whatever the budget. */
export const Draft = z.object({
  goal: z.string().nullable(),
  done: Texts,
  nextSteps: Texts,
  decisions: Texts,
  failedApproaches: Texts,
  questions: Texts,
  cautions: Texts,
  files: Texts,
})
export type Draft = z.infer<typeof Draft>

/** All that is known about where a session left off. Secrets are hidden throughout. */
export const Recovery = ResumePrompt.extend({
  sessionId: SessionId,
  ending: Ending,
  endingDetail: z.string(),
  /** Where the edits were checked. Null if the session recorded no folder. */
  folder: z.string().nullable(),
  /** The folder is gone, and `recovery.relocate` can say where it is now. */
  isFolderMissing: z.boolean(),
  /** Why git could not be asked. */
  folderNote: z.string().nullable(),
  goal: z.string().nullable(),
  instructions: Texts,
  openTasks: Texts,
  lastFailure: z.object({ command: z.string(), error: z.string() }).nullable(),
  runningCommand: z.string().nullable(),
  edits: z.array(Edit),
  otherChanges: z.array(OtherChange),
  sections: z.array(PromptSection),
  items: z.array(DraftItem),
  /** What Baton wrote of `prompt`, before the user's changes. */
  parts: z.array(PromptPart),
  /** `prompt` has text of the user's own, which no budget cuts. */
  isEdited: z.boolean(),
  /** Goes with the agent's own resume: what it was never told. Null when there is nothing. */
  resumeNote: z.string().nullable(),
  draft: Draft,
})
export type Recovery = z.infer<typeof Recovery>
