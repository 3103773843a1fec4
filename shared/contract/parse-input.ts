import type { ZodError } from 'zod'
import { BatonError } from '../errors'
import { type CallName, contract, type ParsedInput } from './index'

export function parseCallName(name: unknown): CallName {
  if (typeof name === 'string' && Object.hasOwn(contract, name)) return name as CallName
  throw new BatonError('bad-input', `There is no call named ${JSON.stringify(name)}.`)
}

export function parseInput<Name extends CallName>(name: Name, input: unknown): ParsedInput<Name> {
  const result = contract[name].input.safeParse(input)
  if (result.success) return result.data as ParsedInput<Name>
  throw new BatonError('bad-input', `Bad input for ${name}: ${causesOf(result.error)}`)
}

export function causesOf({ issues }: ZodError): string {
  return issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ')
}
