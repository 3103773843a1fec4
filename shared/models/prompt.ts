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

export const PromptItem = z.object({
  /** The same for the same fact on every reading, so that a choice about it can be kept. */
  id: z.string(),
  section: z.string(),
  /** As it stands in the prompt, with secrets hidden. */
  text: z.string(),
  /** The lowest is left out first. */
  priority: z.number(),
  /** A longer text is cut to this before an item of lower priority is left out. */
  briefTokens: z.number(),
})
export type PromptItem = z.infer<typeof PromptItem>

export const PromptSection = z.object({
  id: z.string(),
  heading: z.string().nullable(),
  /** Names its items where some are left out: "2 open tasks". */
  noun: z.object({ one: z.string(), many: z.string() }),
  style: z.enum(['lines', 'bullets', 'numbered']),
})
export type PromptSection = z.infer<typeof PromptSection>

/** Whole lines of a prompt: an item by its id, a heading, the gap before it, or the closing note. */
export const PromptPart = z.object({ key: z.string(), section: z.string(), text: z.string() })
export type PromptPart = z.infer<typeof PromptPart>

/** All that a prompt could say. A budget decides how much of it is said. */
export const PromptMaterial = z.object({
  sections: z.array(PromptSection),
  items: z.array(PromptItem),
  /** Where a reader finds what was left out: "in HANDOFF.md". */
  readMore: z.string(),
  sources: z.array(z.string()),
})
export type PromptMaterial = z.infer<typeof PromptMaterial>
