import { z } from 'zod'
import { HandoffId, Path, SessionId, Time } from '../models/basics'
import {
  AgreementId,
  HandoffDraft,
  Prefill,
  Preview,
  Purpose,
  Saved,
  WritableDialect,
  WriteOptions,
  WriteTarget,
} from '../models/writing'
import { type Calls, Done, Nothing } from './call'

export const WriteRequest = z.object({
  target: WriteTarget,
  draft: HandoffDraft,
  options: WriteOptions.prefault({}),
})
export type WriteRequest = z.infer<typeof WriteRequest>

const Lines = z.array(z.string())

const IndexEntry = z.object({
  at: Time.nullable(),
  /** A project's folder or a session's file, as the index has it. */
  target: z.string(),
  /** The handoff file. */
  path: z.string(),
  branch: z.string().nullable(),
  nextStep: z.string().nullable(),
})

/** The way to a file is `writing.draft`, `writing.preview`, then `writing.save`. */
export const writingCalls = {
  /** Give a folder, a session or a handoff. The dialect defaults to the project's, else digest. */
  'writing.draft': {
    input: z.object({
      folder: Path.optional(),
      /** Left out, the folder's latest. Null prefills from none. */
      session: SessionId.nullable().optional(),
      /** Prefills from this version instead of a session. */
      handoff: HandoffId.optional(),
      dialect: WritableDialect.optional(),
      purpose: Purpose.default('new'),
    }),
    output: Prefill,
    effect: 'read',
  },
  /** Keeps the user's edits until the handoff is saved. Null goes back to the prefilled draft. */
  'writing.keepDraft': {
    input: z.object({ target: WriteTarget, draft: HandoffDraft.nullable() }),
    output: Done,
    effect: 'write',
  },
  'writing.preview': { input: WriteRequest, output: Preview, effect: 'read' },
  /** Fails with `conflict` if the file is no longer as the preview found it. */
  'writing.save': {
    input: WriteRequest.extend({ stamp: z.string(), agreed: z.array(AgreementId).default([]) }),
    output: Saved,
    effect: 'write',
  },
  /** For a session that has ended. Null unless it left work in flight and no handoff. */
  'writing.offer': {
    input: z.object({ session: SessionId }),
    output: z.object({ target: WriteTarget, path: z.string(), question: z.string() }).nullable(),
    effect: 'read',
  },

  /** The top of the digest dialect's index, newest first. */
  'digest.list': {
    input: z.object({ limit: z.number().int().min(1).default(20) }),
    output: z.object({ entries: z.array(IndexEntry), warnings: Lines }),
    effect: 'read',
  },
  /** Call it beside `digest.list`. One line if a newer skill is out. Off unless the user allowed it. */
  'digest.checkUpdate': { input: Nothing, output: z.string().nullable(), effect: 'write' },
  /** The folder's own digest, else five from the index to pick from. */
  'digest.resumable': {
    input: z.object({ folder: Path }),
    output: z.object({
      /** `isFresh` says that it is young enough to be offered unasked. */
      own: z.object({ path: z.string(), writtenAt: Time, isFresh: z.boolean() }).nullable(),
      others: z.array(IndexEntry),
    }),
    effect: 'read',
  },
  /** Makes the digest the session's active one, and outside git pins it. Answers with a briefing. */
  'digest.resume': {
    input: z.object({ path: Path, folder: Path, session: SessionId.nullable().default(null) }),
    output: z.object({ briefing: Lines, warnings: Lines }),
    effect: 'write',
  },

  /** Null unless the folder's Notes are the placeholder. `except` is the session that asks. */
  'notes.pending': {
    input: z.object({ folder: Path, except: SessionId.nullable().default(null) }),
    output: z
      .object({
        path: z.string(),
        /** Null if no session is known, or if the user has to pick among the candidates. */
        session: SessionId.nullable(),
        candidates: z.array(SessionId),
      })
      .nullable(),
    effect: 'read',
  },
  /** What Notes are reconstructed from: the turn log without results, then the transcript's tail. */
  'notes.record': {
    input: z.object({ folder: Path, session: SessionId }),
    output: z.object({ log: z.string(), tail: z.string(), warnings: Lines }),
    effect: 'read',
  },

  /** The project's newest session map, with the sentence that has to go with it. Null if none. */
  'sessionMaps.latest': {
    input: z.object({ folder: Path }),
    output: z.object({ path: z.string(), modifiedAt: Time, caveat: z.string() }).nullable(),
    effect: 'read',
  },
  /** For PreCompact: the message to block with, or null to let it pass. Needs no index. */
  'sessionMaps.blockCompaction': {
    input: z.object({ session: SessionId, folder: Path, trigger: z.string() }),
    output: z.string().nullable(),
    effect: 'write',
  },
} as const satisfies Calls
