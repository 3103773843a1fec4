import { z } from 'zod'
import { Path, SessionId } from '../models/basics'
import { SetupPlan } from '../models/setup'
import { type Calls, Done } from './call'

/** The session for which an agent runs a hook. Its transcript need not exist yet. */
export const HookedSession = z.object({
  session: SessionId,
  folder: Path,
  transcript: Path.nullable(),
})
export type HookedSession = z.infer<typeof HookedSession>

const Wish = z.object({ isWanted: z.boolean() })

/** No hook writes to the mirror or needs it to be up to date. */
export const agentCalls = {
  /** What a new session should know: a line for the user and a few for the agent. Null if nothing. */
  'hooks.notice': {
    input: z.object({ session: SessionId.nullable(), folder: Path }),
    output: z.object({ forUser: z.string(), forAgent: z.string() }).nullable(),
  },
  /** The user's standing instructions, to restore after a compaction. Null if there are none. */
  'hooks.instructions': { input: HookedSession, output: z.string().nullable() },
  /** For PreCompact: the message to block with, or null to let it pass. */
  'hooks.blockCompaction': {
    input: z.object({ session: SessionId, folder: Path, trigger: z.string() }),
    output: z.string().nullable(),
  },
  'hooks.keepCheckpoint': { input: HookedSession, output: Done },
  /** Copies the session into the archive, without waiting for the mirror. */
  'hooks.keepCopy': { input: HookedSession, output: Done },
  'hooks.keepExitReason': {
    input: HookedSession.extend({ reason: z.string().max(100) }),
    output: Done,
  },

  /** What it would take to install the hooks and the MCP entry, or to remove them. */
  'setup.plan': { input: Wish, output: SetupPlan },
  /** Changes both files or neither, and answers with what it did. */
  'setup.apply': { input: Wish, output: SetupPlan },
} as const satisfies Calls
