import type { StandardSchemaWithJSON } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { causesOf } from '../../shared/contract/parse-input'
import { BatonError } from '../../shared/errors'
import type { Desk } from './desk'

interface Definition<Schema extends z.ZodType> {
  description: string
  input: Schema
  writes: boolean
  run: (desk: Desk, input: z.output<Schema>) => Promise<object>
}

export type Tool = Definition<z.ZodType>

/** Its `run` takes any input, and checks it. */
export function tool<Schema extends z.ZodType>(definition: Definition<Schema>): Tool {
  const { description, input, writes, run } = definition
  return {
    description: writes ? description : `${description} Writes nothing.`,
    input,
    writes,
    async run(desk, given) {
      const result = input.safeParse(given)
      if (result.success) return run(desk, result.data)
      throw new BatonError('bad-input', `Bad input: ${causesOf(result.error)}`)
    },
  }
}

/** Shown to the client but not enforced by the SDK, whose refusals are not JSON. */
export function unchecked(schema: z.ZodType): StandardSchemaWithJSON {
  const { version, vendor, jsonSchema } = schema['~standard']
  return { '~standard': { version, vendor, jsonSchema, validate: (value) => ({ value }) } }
}

/** A session's or a handoff's id, or a unique start of one. */
export const Id = z.string().min(1).max(200)
