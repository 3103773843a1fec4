import { z } from 'zod'
import { HandoffId, Time } from './basics'
import { LiveState } from './session'

/** The work in one worktree of a project. */
export const Thread = z.object({
  worktree: z.string(),
  /** The branch checked out now; the last one recorded where the folder is gone. */
  branch: z.string().nullable(),
  lastActiveAt: Time.nullable(),
  /** Its handoff's, or the task of a session that came after that. */
  nextStep: z.string().nullable(),
  /** Its own newest handoff. */
  handoffId: HandoffId.nullable(),
  /** The title of its latest session or handoff, to show where no next step is known. */
  topic: z.string().nullable(),
  isLive: z.boolean(),
  /** That of its most urgent live session. */
  liveState: LiveState.shape.state.nullable(),
  /** Since when a session here has been waiting for the user. */
  waitingSince: Time.nullable(),
})
export type Thread = z.infer<typeof Thread>

export const Project = z.object({
  path: z.string(),
  name: z.string(),
  /** The name, with as many parent folders as it takes to tell it from other projects. */
  label: z.string(),
  branch: z.string().nullable(),
  lastActiveAt: Time.nullable(),
  nextStep: z.string().nullable(),
  isPinned: z.boolean(),
  /** Pinned, or active in the last 14 days. */
  isHot: z.boolean(),
  isMissing: z.boolean(),
  isLive: z.boolean(),
  sessionCount: z.number(),
  handoffCount: z.number(),
  /** Worktrees that are active side by side, latest first. Never empty. */
  threads: z.array(Thread),
})
export type Project = z.infer<typeof Project>

export const WorkingState = z.object({
  branch: z.string().nullable(),
  /** Null where git could not say; `note` then gives the reason. */
  uncommittedFiles: z.number().nullable(),
  /** Null also where no branch was named, and in a repository with no remote. */
  unpushedCommits: z.number().nullable(),
  note: z.string().nullable(),
})
