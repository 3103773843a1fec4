import { z } from 'zod'
import { Warning } from './basics'

export const Check = z.object({
  name: z.string(),
  /** `off` is a part that Baton works without. */
  status: z.enum(['ok', 'off', 'warning', 'failed']),
  detail: z.string(),
  path: z.string().nullable(),
})
export type Check = z.infer<typeof Check>

export const Watched = z.object({
  path: z.string(),
  holds: z.enum(['transcripts', 'handoffs', 'project', 'handoff']),
  exists: z.boolean(),
})
export type Watched = z.infer<typeof Watched>

export const Diagnosis = z.object({
  checks: z.array(Check),
  watched: z.array(Watched),
  /** What Baton left out, in whole or in part, and why. */
  skipped: z.array(Warning),
})
export type Diagnosis = z.infer<typeof Diagnosis>
