import { z } from 'zod'

export const PullRequest = z.object({
  number: z.number(),
  /** Always `http` or `https`. */
  url: z.string(),
})
export type PullRequest = z.infer<typeof PullRequest>
