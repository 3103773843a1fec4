import { z } from 'zod'
import { Agent } from './session'
import { Hunk } from './validation'

export const SetupPlan = z.object({
  /** Before the changes. `outdated`: a part is missing or out of date, or starts another copy of Baton. */
  state: z.enum(['installed', 'outdated', 'absent']),
  /** Those whose files change. */
  agents: z.array(Agent),
  /** Empty when there is nothing to do. Secrets are hidden in the lines. */
  changes: z.array(z.object({ path: z.string(), isNew: z.boolean(), hunks: z.array(Hunk) })),
  warnings: z.array(z.string()),
})
export type SetupPlan = z.infer<typeof SetupPlan>
