import { z } from 'zod'
import { Path, SessionId } from '../models/basics'
import { Agent, Reopening, Session } from '../models/session'
import { type Calls, Done, Nothing } from './call'

const id = SessionId
/** Left out, it means all of them. */
const ids = z.array(SessionId).optional()

export const endingCalls = {
  /** Takes a session off the list of those that need recovery, or with false puts it back. */
  'endings.dismiss': {
    input: z.object({ id, isDismissed: z.boolean().default(true) }),
    output: Done,
  },
  /** What `terminal.resume` would do, and the command to copy. Refuses a live session. */
  'terminal.plan': { input: z.object({ id }), output: Reopening },
  /**
   * Opens a terminal on the agent's own resume, with a note of what the agent was never told. Where
   * that cannot work, starts a new session on the recovery prompt. Refuses a live session.
   */
  'terminal.resume': {
    input: z.object({
      id,
      sendsNote: z.boolean().default(true),
      /** Another agent than the session's own starts a new session on the recovery prompt. */
      agent: Agent.optional(),
    }),
    output: Reopening.extend({
      /** A note or prompt that could not be passed safely. Put it on the clipboard, and say so. */
      unsentText: z.string().nullable(),
    }),
  },
  /** Opens a folder in the user's editor. */
  'terminal.openFolder': { input: z.object({ folder: Path }), output: Done },
  /** The sessions that were live when the computer shut down, until reopened or dismissed. */
  'reboot.sessions': { input: Nothing, output: z.array(Session) },
  /** Opens a terminal on each. One that fails stays on the list, and stops no other. */
  'reboot.reopen': {
    input: z.object({ ids }),
    output: z.array(z.object({ id, problem: z.string().nullable() })),
  },
  'reboot.dismiss': { input: z.object({ ids }), output: Done },
  /** Takes a dismissal back. A session that has been reopened since stays off the list. */
  'reboot.restore': { input: z.object({ ids: z.array(id) }), output: Done },
} as const satisfies Calls
