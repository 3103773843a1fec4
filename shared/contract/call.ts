import { z } from 'zod'

export interface CallDefinition {
  input: z.ZodType
  output: z.ZodType
  /** Reads may be repeated and run at any time; they change nothing that the user owns. */
  effect: 'read' | 'write'
}

export type Calls = Record<string, CallDefinition>

export const Nothing = z.object({})
export const Done = z.null()
