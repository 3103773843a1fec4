import { z } from 'zod'
import { AGENT_NAMES } from '../agents'
import { SessionId, Time } from './basics'

export const Agent = z.enum(AGENT_NAMES)
export type Agent = z.infer<typeof Agent>

export const Ending = z.enum([
  'live',
  'finished',
  'stopped',
  'killed-idle',
  'cut-off',
  'api-error',
  'usage-limit',
  'context-full',
  'unknown',
])
export type Ending = z.infer<typeof Ending>

export const LiveState = z.object({
  /** `waiting` for the user, or `paused` by a usage limit. */
  state: z.enum(['working', 'waiting', 'paused']),
  /** When the limit resets. */
  until: Time.nullable(),
})
export type LiveState = z.infer<typeof LiveState>

/**
 * Where a session's text is read from: the agent's own file, Baton's copy of a deleted one,
 * prompts that survive only in the prompt history, or what the mirror held when the file went.
 */
export const SessionSource = z.enum(['transcript', 'archive', 'fragments', 'mirror'])
export type SessionSource = z.infer<typeof SessionSource>

export const Session = z.object({
  id: SessionId,
  /** A start of the id that no other session has. */
  shortId: z.string(),
  agent: Agent,
  /** Where the session started, as recorded. */
  cwd: z.string().nullable(),
  project: z.string().nullable(),
  worktree: z.string().nullable(),
  branch: z.string().nullable(),
  title: z.string().nullable(),
  startedAt: Time.nullable(),
  endedAt: Time.nullable(),
  /** Time spent in the conversation, leaving out pauses of more than half an hour. */
  activeMs: z.number(),
  promptCount: z.number(),
  /** This and the next three count the session's own file, not its subagents' files. */
  toolCallCount: z.number(),
  editCount: z.number(),
  toolErrorCount: z.number(),
  compactionCount: z.number(),
  /** How full its context was at the last reply. Null where the agent does not record that. */
  context: z
    .object({ tokens: z.number(), checkpointTokens: z.number(), ceilingTokens: z.number() })
    .nullable(),
  ending: Ending,
  /** A few words for a row or a menu: `Killed during npm test`, `Waiting for you`. */
  endingLabel: z.string(),
  /** The evidence for the ending, in a sentence or two. Commands stand in backticks. */
  endingDetail: z.string(),
  /** Null unless the ending is `live`. */
  live: LiveState.nullable(),
  /** Its agent said that it is waiting for leave to use a tool, or was when it was killed. */
  awaitsApproval: z.boolean(),
  needsRecovery: z.boolean(),
  /** It would need recovery, had the user not dismissed it. */
  isDismissed: z.boolean(),
  resumable: z.boolean(),
  source: SessionSource,
  transcriptPath: z.string(),
})
export type Session = z.infer<typeof Session>

/** How a session can be taken up again. */
export const Reopening = z.object({
  folder: z.string(),
  /** Why the agent's own resume cannot work, so that a new session must start on a prompt. */
  obstacle: z.string().nullable(),
  /** The agent's own resume, to paste into a shell. Null where there is an obstacle. */
  command: z.string().nullable(),
})
export type Reopening = z.infer<typeof Reopening>
