import { z } from 'zod'

export interface CallDefinition {
  input: z.ZodType
  output: z.ZodType
}

export type Calls = Record<string, CallDefinition>

export const Nothing = z.object({})
export const Done = z.null()
