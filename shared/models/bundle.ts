import { z } from 'zod'
import { SessionId, Time } from './basics'

// The keys are those of the bundle dialect's JSON.

const Texts = z.array(z.string())

export const BundleAnalysis = z.object({
  session_id: z.string(),
  session_type: z.string(),
  total_thoughts: z.number(),
  total_memories: z.number(),
  total_branches: z.number(),
  architecture_decisions: z.number(),
  discovered_packages: z.number(),
  created_at: Time,
  updated_at: Time,
})

export const BundleMemory = z.object({
  id: z.string(),
  content: z.string(),
  tags: Texts,
  confidence: z.number(),
  code_snippet: z.string(),
  language: z.string(),
})
export type BundleMemory = z.infer<typeof BundleMemory>

export const BundleDecision = z.object({
  id: z.string(),
  decision_title: z.string(),
  context: z.string(),
  options_considered: z.string(),
  chosen_option: z.string(),
  rationale: z.string(),
  consequences: z.string(),
})
export type BundleDecision = z.infer<typeof BundleDecision>

export const BundleThought = z.object({
  id: z.string(),
  content: z.string(),
  confidence: z.number(),
  /** A line of reasoning, not a git branch. */
  branch_id: z.string().nullable(),
})
export type BundleThought = z.infer<typeof BundleThought>

/** A session's conclusions, without the way to them. */
export const Bundle = z.object({
  session_id: z.string(),
  problem: z.string(),
  success_criteria: z.string(),
  constraints: Texts,
  codebase_context: Texts,
  summary: z.string(),
  next_action: z.string(),
  completed_work: Texts,
  changed_modules: Texts,
  current_state: z.string(),
  unresolved_risks: Texts,
  thoughts: z.array(BundleThought),
  memories: z.array(BundleMemory),
  architecture_decisions: z.array(BundleDecision),
  analysis: BundleAnalysis,
  git: z.object({ branch: z.string().nullable(), head: z.string().nullable() }),
})
export type Bundle = z.infer<typeof Bundle>

export const GeneratedBundle = z.object({
  bundle: Bundle,
  markdown: z.string(),
  /** An estimate for the larger of the two forms. */
  tokens: z.number(),
  /** How many items had to go to fit the ceiling. */
  trimmed: z.number(),
})
export type GeneratedBundle = z.infer<typeof GeneratedBundle>

/** A bundle that the archive keeps of a running session. */
export const Checkpoint = GeneratedBundle.extend({
  sessionId: SessionId,
  at: Time,
  /** `trigger`: the context reached the setting `checkpointTokens`. */
  cause: z.enum(['trigger', 'compaction', 'request']),
  contextTokens: z.number().nullable(),
  /** How often the session had been compacted by then. */
  compactionCount: z.number(),
})
export type Checkpoint = z.infer<typeof Checkpoint>
