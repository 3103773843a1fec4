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
  },
  /** Keeps the user's edits until the handoff is saved. Null goes back to the prefilled draft. */
  'writing.keepDraft': {
    input: z.object({
      target: WriteTarget,
      draft: HandoffDraft.nullable(),
      /** As `writing.draft` gave it when the user began. Left out, as it would be now. */
      prefilled: HandoffDraft.optional(),
    }),
    output: Done,
  },
  'writing.preview': { input: WriteRequest, output: Preview },
  /** Fails with `conflict` if the file is no longer as the preview found it. */
  'writing.save': {
    input: WriteRequest.extend({ stamp: z.string(), agreed: z.array(AgreementId).default([]) }),
    output: Saved,
  },
  /** For a session that has ended. Null unless it left work in flight and no handoff. */
  'writing.offer': {
    input: z.object({ session: SessionId }),
    output: z.object({ target: WriteTarget, path: z.string(), question: z.string() }).nullable(),
  },

  /** The top of the digest dialect's index, newest first. */
  'digest.list': {
    input: z.object({ limit: z.number().int().min(1).default(20) }),
    output: z.object({ entries: z.array(IndexEntry), warnings: Lines }),
  },
  /** Call it beside `digest.list`. One line if a newer skill is out. Off unless the user allowed it. */
  'digest.checkUpdate': { input: Nothing, output: z.string().nullable() },
  /**
   * Makes a digest the session's active one, and outside git pins it. Answers with a briefing,
   * which is empty for a file in another dialect.
   */
  'digest.resume': {
    input: z.object({ path: Path, folder: Path, session: SessionId.nullable().default(null) }),
    output: z.object({ briefing: Lines, warnings: Lines }),
  },

  /** Null unless the folder's Notes are the placeholder. `except` is the session that asks. */
  'notes.pending': {
    input: z.object({ folder: Path, except: SessionId.nullable().default(null) }),
    output: z
      .object({
        path: z.string(),
        /** With more than one, the user has to pick. */
        candidates: z.array(SessionId),
      })
      .nullable(),
  },
} as const satisfies Calls
