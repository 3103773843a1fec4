// Every answer, error and event of the core passes here on its way to a front end.
import { z } from 'zod'
import type { CoreCallName, Output, ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { CoreEvent } from '../../../shared/events'
import type { Context } from '../context'
import { createRedactor, hideSecrets } from '../secrets'
import type { KnownSecret } from '../secrets/known'
import { knownSecrets, lookupForAnswer, type Whose } from '../sources/known-secrets'
import { EXITS } from './exits'

/** Fields that a front end hands back or acts on. Any other field is taken for text. */
const HANDLE =
  /^(?:ids?|paths?|\w+(?:Id|Path|At|Url)|at|cursor|stamp|sha|commit|session|handoff|subagent|section|forks|candidates|project|worktree|workspace|cwd|folder|file|absFile|target|renamedFrom|sources|destination|noticeToApprove)$/

export async function passAnswer<Name extends CoreCallName>(
  context: Context,
  name: Name,
  input: ParsedInput<Name>,
  answer: Output<Name>,
): Promise<Output<Name>> {
  const { whose, rows, isExact } = EXITS[name]
  if (isExact?.(input)) return answer
  const lookUp = lookupForAnswer(context, answer)
  const owners = new Map<unknown, Whose>(rows?.(answer))

  /** Rows are hidden first, each with what its own owner knows. */
  async function hidePart(part: unknown, inherited: readonly KnownSecret[]): Promise<unknown> {
    const owner = owners.get(part)
    const own = owner ? await lookUp(owner) : []
    const known = inherited.length > 0 ? [...inherited, ...own] : own
    const texts: string[] = []
    const inner = new Map<unknown, unknown>()
    const isInnerRow = (value: unknown): boolean => value !== part && owners.has(value)
    const copy = mapTexts(
      part,
      (text) => (texts.push(text), text),
      (row) => isInnerRow(row) && inner.set(row, row),
    )
    for (const row of inner.keys()) inner.set(row, await hidePart(row, known))
    const { hide, find } = await createRedactor(texts, known)
    const secretive = new Set(texts.filter((text) => find(text).length > 0))
    if (secretive.size + inner.size === 0) return copy
    if ([...secretive].some((text) => /^[\w-]{1,30}$/.test(text)))
      for (const choice of await choicesOf(name)) secretive.delete(choice as string)
    const hideText = (text: string): string => (secretive.has(text) ? hide(text) : text)
    return mapTexts(part, hideText, (row) => inner.get(row))
  }
  return (await hidePart(answer, whose ? await lookUp(whose(input)) : [])) as Output<Name>
}

/** A copy with each text changed. An object for which `replace` gives something is not entered. */
function mapTexts(
  value: unknown,
  change: (text: string) => string,
  replace: (part: object) => unknown,
  field = '',
): unknown {
  if (typeof value === 'string') return HANDLE.test(field) ? value : change(value)
  if (typeof value !== 'object' || value === null) return value
  const replaced = replace(value)
  if (replaced) return replaced
  if (Array.isArray(value)) return value.map((inner) => mapTexts(inner, change, replace, field))
  const copy: Record<string, unknown> = { ...value }
  for (const key of Object.keys(copy)) copy[key] = mapTexts(copy[key], change, replace, key)
  return copy
}

/** A session's ending stays `finished`, even if that was somebody's password. */
async function choicesOf(name: CoreCallName): Promise<Set<unknown>> {
  const { coreContract } = await import('../../../shared/contract')
  const choices = new Set<unknown>()
  z.toJSONSchema(coreContract[name].output, {
    unrepresentable: 'any',
    override: ({ jsonSchema }) => {
      for (const choice of jsonSchema.enum ?? [jsonSchema.const]) choices.add(choice)
    },
  })
  return choices
}

/** A message may quote a file, git or a server. */
export async function passError<Name extends CoreCallName>(
  context: Context,
  name: Name,
  input: ParsedInput<Name>,
  error: unknown,
): Promise<unknown> {
  if (!(error instanceof Error)) return error
  // The error may be that the mirror cannot be read.
  const known = await knownSecrets(context, EXITS[name].whose?.(input) ?? {}).catch(() => [])
  const message = await hideSecrets(error.message, known)
  if (message === error.message) return error
  const { code, path } =
    error instanceof BatonError ? error : { code: 'internal' as const, path: null }
  return new BatonError(code, message, path === null ? {} : { path })
}

export async function passDeath(
  context: Context,
  event: Extract<CoreEvent, { type: 'died' }>,
): Promise<CoreEvent> {
  const { title, label, sessionId } = event
  const known = await knownSecrets(context, { session: sessionId })
  return { ...event, ...(await hideSecrets({ title, label }, known)) }
}
