import type { Caller, CoreCallName, Input, Output } from '../../shared/contract'
import { parseInput } from '../../shared/contract/parse-input'
import { loadInputSchema } from '../../shared/contract/subjects'
import { BatonError } from '../../shared/errors'
import type { CoreEvent } from '../../shared/events'
import { type Context, type CoreOptions, createContext } from './context'
import type * as Gate from './gate/pass'
import { handlerOf } from './handlers'
import { inOneLook, outsideLook } from './system/one-look'
import type { Following } from './sync/follow'

export type { CoreOptions }

export interface Core {
  /** Checks the input, and rejects with a `BatonError`. */
  call: Caller<CoreCallName>
  subscribe: (listener: (event: CoreEvent) => void) => () => void
  /** Keeps mirror and archive up to date in the background, until `close`. */
  watch: () => void
  close: () => Promise<void>
}

/** Calls that change no repository, so that git need not be asked anything twice. */
const LOOKS_ONCE =
  /^(?:prompts|recovery|validation|writing|digest|bundles|hooks|sessions|projects)\.|^team\.(?:get|consent|setServers|preview|save|planPickUp)$/

export function createCore(options: CoreOptions): Core {
  const listeners = new Set<(event: CoreEvent) => void>()
  const closing = new AbortController()
  const running = new Set<Promise<unknown>>()
  const tell = (event: CoreEvent): void =>
    outsideLook(() => listeners.forEach((listener) => listener(event)))
  const emit = (event: CoreEvent): void => {
    if (isWordless(event)) return tell(event)
    const told = loadGate()
      .then(({ passDeath }) => passDeath(context, event))
      .then(tell, (error: unknown) => options.log.error(`Left out an event: ${event.type}`, error))
      .finally(() => running.delete(told))
    running.add(told)
  }
  const context = createContext(options, emit, closing.signal)
  let following: Promise<Following[]> | undefined

  const call: Core['call'] = async (name, input) => {
    if (closing.signal.aborted) throw new BatonError('unavailable', 'Baton is closing.')
    const work = (): Promise<Output<typeof name>> => answerTo(context, name, input)
    const answer = LOOKS_ONCE.test(name) ? inOneLook(work) : work()
    running.add(answer)
    try {
      return await answer
    } finally {
      running.delete(answer)
    }
  }

  return {
    call,
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    watch() {
      following ??= startFollowing(context).then((started) => {
        for (const { onEvent } of started) listeners.add(onEvent)
        return started
      })
    },
    async close() {
      const chores = context.chores.finish()
      if (chores) await chores
      closing.abort()
      await Promise.all((await following)?.map((one) => one.close()) ?? [])
      await Promise.allSettled(running)
      listeners.clear()
      context.closeDatabases()
    },
  }
}

async function answerTo<Name extends CoreCallName>(
  context: Context,
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const parsed = parseInput(name, input, await loadInputSchema(name))
  try {
    const handler = await handlerOf(name)
    const raw = await onSoundDatabases<unknown>(context, () => handler(context, parsed))
    const answer = (raw ?? null) as Output<Name>
    if (!hasText(answer)) return answer
    const { passAnswer } = await loadGate()
    return await onSoundDatabases(context, () => passAnswer(context, name, parsed, answer))
  } catch (error) {
    throw await (await loadGate()).passError(context, name, parsed, error)
  }
}

/** Hides secrets in all that leaves the core. It loads only once there is text to hide them in. */
const loadGate = (): Promise<typeof Gate> => import('./gate/pass')

const hasText = (value: unknown): boolean =>
  typeof value === 'string' ||
  (typeof value === 'object' && value !== null && Object.values(value).some(hasText))

const WORDLESS_EVENTS = ['changed', 'progress', 'rebooted', 'checkpoint'] as const

/** A new kind of event is listed here or taught to the gate, or `emit` does not compile. */
const isWordless = (
  event: CoreEvent,
): event is Extract<CoreEvent, { type: (typeof WORDLESS_EVENTS)[number] }> =>
  WORDLESS_EVENTS.some((type) => type === event.type)

/** A database that was deleted or proves damaged is made again, and the work is done on that. */
async function onSoundDatabases<Result>(
  context: Context,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    if (!context.dropReplacedDatabases()) return await work()
  } catch (error) {
    if (!context.dropDamagedDatabase(error)) throw error
  }
  const { refresh } = await import('./sync/refresh')
  await refresh(context, 'all')
  return work()
}

async function startFollowing(context: Context): Promise<Following[]> {
  context.activity.isWatching = true
  const { follow } = await import('./sync/follow')
  const { monitorEndings } = await import('./sessions/endings/monitor')
  const { followCheckpoints } = await import('./write/bundle/follow-checkpoints')
  return [follow(context), monitorEndings(context), followCheckpoints(context)]
}
