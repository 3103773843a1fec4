import { z } from 'zod'
import { HandoffId, Path, SessionId } from '../models/basics'
import { BundleAnalysis, Checkpoint, GeneratedBundle } from '../models/bundle'
import type { Calls } from './call'

/** A folder stands for its latest session or handoff. */
export const BundleSource = z.union([
  z.object({ session: SessionId }),
  z.object({ handoff: HandoffId }),
  z.object({ folder: Path }),
])
export type BundleSource = z.infer<typeof BundleSource>

const source = BundleSource

export const ExportOptions = z.object({
  /** A name in the project's `memory-bank` folder. */
  filename: z.string().trim().min(1),
  format: z.enum(['markdown', 'json']).default('markdown'),
  export_type: z.enum(['session', 'memories']).default('session'),
  /** `a,b` or `a|b` for memories with any of the tags, `a&b` for those with all. */
  tags: z.string().default(''),
})
export type ExportOptions = z.infer<typeof ExportOptions>

export const bundleCalls = {
  /** Writes nothing. `writing.save` puts a bundle into the project's memory bank. */
  'bundles.generate': { input: z.object({ source }), output: GeneratedBundle },
  'bundles.analyze': { input: z.object({ source }), output: BundleAnalysis },
  /** Replaces an earlier export, and no other file. */
  'bundles.export': {
    input: ExportOptions.extend({ source }),
    output: ExportOptions.omit({ tags: true }).extend({
      status: z.literal('exported'),
      path: z.string(),
    }),
  },
  /** Newest first. */
  'checkpoints.list': {
    input: z.object({ session: SessionId }),
    output: z.array(Checkpoint),
  },
  /** Null while the setting `keepCopies` is off. A watching core keeps those at the trigger itself. */
  'checkpoints.keep': {
    input: z.object({ session: SessionId, cause: Checkpoint.shape.cause.default('request') }),
    output: Checkpoint.nullable(),
  },
} as const satisfies Calls
