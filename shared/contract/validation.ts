import { z } from 'zod'
import { HandoffId, Path } from '../models/basics'
import { Diff, HandoffStatus, Patch, Validation } from '../models/validation'
import type { Calls } from './call'

/** A folder stands for the current handoff of its worktree. Only an id needs the index. */
export const ValidationTarget = z.union([
  z.object({ handoff: HandoffId }),
  /** `against` is a folder to check it in, instead of its own project. */
  z.object({ file: Path, against: Path.optional() }),
  z.object({ folder: Path }),
])
export type ValidationTarget = z.input<typeof ValidationTarget>

const target = ValidationTarget

/** Answers are cached until the workspace changes. Ask again when `commits` or `handoffs` change. */
export const validationCalls = {
  'validation.get': { input: z.object({ target }), output: Validation },
  /** For the rows in view. Unknown ids are left out. */
  'validation.statuses': {
    input: z.object({ ids: z.array(HandoffId).max(200) }),
    output: z.array(HandoffStatus),
  },
  'validation.diff': { input: z.object({ target }), output: Diff },
  /** One file of the diff, by its `path` there. */
  'validation.patch': { input: z.object({ target, path: Path }), output: Patch },
} as const satisfies Calls
