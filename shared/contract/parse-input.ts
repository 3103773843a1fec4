import type { ZodError, ZodType } from 'zod'
import { BatonError } from '../errors'
import type { CallName, ParsedInput } from './index'

export function parseInput<Name extends CallName>(
  name: Name,
  input: unknown,
  schema: ZodType,
): ParsedInput<Name> {
  const result = schema.safeParse(input)
  if (result.success) return result.data as ParsedInput<Name>
  throw new BatonError('bad-input', `Bad input for ${name}: ${causesOf(result.error)}`)
}

export function causesOf({ issues }: ZodError): string {
  return issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ')
}
