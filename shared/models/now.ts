import { z } from 'zod'
import { HandoffId, SessionId, Time } from './basics'
import { PullRequest } from './pull-request'
import { ValidationStatus } from './validation'

/** `waiting` for the user, or `paused` by a usage limit. */
export const WorkState = z.enum(['waiting', 'needs-recovery', 'paused', 'working', 'idle'])
export type WorkState = z.infer<typeof WorkState>

/** The work on one branch in one worktree. */
export const NowRow = z.object({
  project: z.string(),
  /** The project's name, with as many parent folders as it takes to tell it from others. */
  label: z.string(),
  worktree: z.string(),
  branch: z.string().nullable(),
  /** The worktree's folder is gone. */
  isMissing: z.boolean(),
  /** Of a worktree's rows, this one has its handoff and its uncommitted files. */
  holdsWorktree: z.boolean(),
  /** False for idle work of more than 14 days ago, which is pinned or stands in for want of newer. */
  isRecent: z.boolean(),
  lastActiveAt: Time.nullable(),
  state: WorkState,
  /** `Waiting for you`, `Killed during npm test`. Null while idle. */
  stateLabel: z.string().nullable(),
  /** The task that the recovery prompt names, or the next step of a handoff that is newer. */
  task: z.string().nullable(),
  taskSource: z.enum(['session', 'handoff']),
  /** The latest request, where that is too short to be the task: "yes", "commit this". */
  followUp: z.string().nullable(),
  /** What a waiting session asks, if it asks anything. */
  question: z.string().nullable(),
  /** The most urgent of its sessions, else the one that work goes on from. */
  session: z
    .object({ id: SessionId, shortId: z.string(), title: z.string().nullable() })
    .nullable(),
  /** Further sessions here that are running or need recovery. */
  otherSessionCount: z.number(),
  pullRequest: PullRequest.nullable(),
  /** Its status and the two counts below are null unless git was asked, and where git cannot say. */
  handoff: z
    .object({ id: HandoffId, title: z.string().nullable(), status: ValidationStatus.nullable() })
    .nullable(),
  uncommittedFiles: z.number().nullable(),
  unpushedCommits: z.number().nullable(),
})
export type NowRow = z.infer<typeof NowRow>
