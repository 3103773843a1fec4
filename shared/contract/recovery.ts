import { z } from 'zod'
import { Path, SessionId } from '../models/basics'
import { PromptPart } from '../models/prompt'
import { Recovery } from '../models/recovery'
import type { Calls } from './call'

const OfSession = z.object({ id: SessionId })
/** Without a budget, the setting applies. */
const Budgeted = OfSession.extend({ budget: z.number().int().min(1).optional() })

/** Each write keeps the user's choice for that session, and answers with the draft after it. */
export const recoveryCalls = {
  /** `asOf` is a request's number in the outline: all that came after its work is left out. */
  'recovery.get': {
    input: Budgeted.extend({ asOf: z.number().int().min(1).optional() }),
    output: Recovery,
  },
  'recovery.tick': {
    input: OfSession.extend({ item: z.string(), isTicked: z.boolean() }),
    output: Recovery,
  },
  /** Makes a quote a rule in all prompts of the session's project, or takes that back. */
  'recovery.setRule': {
    input: OfSession.extend({ text: z.string().trim().min(1).max(2000), isRule: z.boolean() }),
    output: Recovery,
  },
  /** Takes the whole prompt as the user left it. Null goes back to the composed text. */
  'recovery.editText': {
    input: OfSession.extend({
      text: z.string().max(200_000).nullable(),
      /** Those of the prompt that the user began from, since facts can change while they type. */
      parts: z.array(PromptPart).optional(),
    }),
    output: Recovery,
  },
  /** Says where the session's folder is now, for every session in it. Null takes that back. */
  'recovery.relocate': {
    input: Budgeted.extend({ folder: Path.nullable() }),
    output: Recovery,
  },
  /**
   * A unified diff of one call's edits or, with only a `path`, of all that file's lost edits.
   * `exact` leaves secrets in.
   */
  'recovery.patch': {
    input: OfSession.extend({
      toolUseId: z.string().optional(),
      /** Without it, the patch holds every file. */
      path: z.string().optional(),
      exact: z.boolean().default(false),
    }),
    output: z.object({
      /** Empty if a command wrote the file and does not say with what. */
      patch: z.string(),
      /** The edit is missing from the file, and `git apply` would take this text. */
      applies: z.boolean(),
      editCount: z.number(),
      /** Lost edits for which the file has no place any more. */
      leftOutCount: z.number(),
      secretsHidden: z.number(),
    }),
  },
} as const satisfies Calls
