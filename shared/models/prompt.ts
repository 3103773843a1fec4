import { z } from 'zod'

export const ResumePrompt = z.object({
  prompt: z.string(),
  /** An estimate. */
  tokens: z.number(),
  budget: z.number(),
  /** Paths of the handoff and transcript that the prompt quotes. */
  sources: z.array(z.string()),
  secretsHidden: z.number(),
})
export type ResumePrompt = z.infer<typeof ResumePrompt>
