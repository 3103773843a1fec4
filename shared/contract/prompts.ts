import { z } from 'zod'
import { HandoffId, Path, SessionId } from '../models/basics'
import { ResumePrompt } from '../models/prompt'
import type { Calls } from './call'

/** A folder stands for the thread of work in its worktree. */
export const ResumeTarget = z.union([
  z.object({ folder: Path }),
  z.object({ file: Path }),
  z.object({ handoff: HandoffId }),
  z.object({ session: SessionId }),
])
export type ResumeTarget = z.input<typeof ResumeTarget>

export const promptCalls = {
  'prompts.resume': {
    input: z.object({ target: ResumeTarget, budget: z.number().int().min(1).optional() }),
    output: ResumePrompt,
  },
} as const satisfies Calls
