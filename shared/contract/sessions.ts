import { z } from 'zod'
import { Path, SessionId, Time, Warning } from '../models/basics'
import {
  Anchor,
  ConversationItem,
  ConversationPage,
  Rewound,
  Subagent,
} from '../models/conversation'
import { HandoffSummary } from '../models/handoff'
import { Session } from '../models/session'
import { type Calls, Done } from './call'
import { Forgotten } from './projects'

const id = SessionId
const Written = z.object({ paths: z.array(z.string()), warnings: z.array(Warning) })

export const sessionCalls = {
  /** Newest first. */
  'sessions.list': {
    input: z.object({
      project: Path.optional(),
      needsRecovery: z.boolean().default(false),
      limit: z.number().int().min(1).optional(),
    }),
    output: z.array(Session),
  },
  /**
   * The session that is meant when recovery is asked for in a folder and none is named.
   * `except` is the session that asks.
   */
  'sessions.toRecover': {
    input: z.object({ folder: Path, except: id.nullable().default(null) }),
    output: Session.nullable(),
  },
  /** The session that an agent is in now, given the id that it was started with. */
  'sessions.ofCaller': { input: z.object({ folder: Path, id }), output: id.nullable() },
  'sessions.get': {
    input: z.object({ id }),
    output: z.object({
      session: Session,
      subagents: z.array(Subagent),
      /** The handoff versions that it wrote. */
      handoffs: z.array(HandoffSummary),
      warnings: z.array(Warning),
      /** Kept copies of its transcript, oldest first. A cut or replaced file starts a new one. */
      generations: z.array(z.object({ generation: z.number(), bytes: z.number(), keptAt: Time })),
    }),
  },
  'sessions.conversation': {
    input: z.object({
      id,
      subagent: z.string().nullable().default(null),
      /** `before` and `after` leave that item out; `around` includes it. `at` gives just those items. */
      position: z
        .union([
          z.enum(['start', 'end']),
          z.object({ before: z.number() }),
          z.object({ after: z.number() }),
          z.object({ around: z.number() }),
          z.object({ at: z.array(z.number()) }),
        ])
        .default('start'),
      limit: z.number().int().min(1).max(500).default(60),
      /** Longer texts are cut to this. */
      maxChars: z.number().int().min(100).max(2_000_000).default(6000),
    }),
    output: ConversationPage,
  },
  /** One item with up to two million characters of each text. */
  'sessions.item': {
    input: z.object({ id, anchor: Anchor }),
    output: ConversationItem,
  },
  /** The stretches of its own conversation that were rewound, in order. It reads the transcript. */
  'sessions.rewound': {
    input: z.object({ id }),
    output: z.array(Rewound),
  },
  /** Writes the conversation into a folder as one Markdown file, with secrets hidden. */
  'sessions.exportMarkdown': {
    input: z.object({ id, folder: Path }),
    output: Written,
  },
  /** Writes exact copies of the transcript and its companion files into a folder. */
  'sessions.export': {
    input: z.object({ id, folder: Path, generation: z.number().int().min(1).optional() }),
    output: Written,
  },
  /** Puts a deleted session back where its agent looks for it. Overwrites nothing. */
  'sessions.restore': {
    input: z.object({ id }),
    output: Written,
  },
  /** Null, or a title with no words, gives it back the one that it had by itself. */
  'sessions.rename': {
    input: z.object({ id, title: z.string().max(600).nullable() }),
    output: Done,
  },
  /**
   * Removes it from mirror and archive for good. `remainingPath` is the agent's own file,
   * `remainingHandoffs` are the files that still hold a handoff which it wrote, and `forks` are the sessions that hold a copy of its conversation.
   */
  'sessions.forget': {
    input: z.object({ id }),
    output: Forgotten.extend({
      remainingPath: z.string().nullable(),
      remainingHandoffs: z.array(z.string()),
      forks: z.array(z.string()),
    }),
  },
} as const satisfies Calls
