import type { Input } from '../../../shared/contract'
import { type Failure, toOutcome } from '../../../shared/errors'
import type { ConversationPage } from '../../../shared/models/conversation'
import { call, subscribe } from '../../api/bridge'
import { withEarlier, withLater } from './pages'

type Request = Input<'sessions.conversation'>
export type Position = NonNullable<Request['position']>
export type Step = 'earlier' | 'later' | 'refresh'

const PAGE_ITEMS = 60
/** A refresh reads these last items again, since a call's result arrives after the call. */
const UNSETTLED_ITEMS = 30

export interface Paged {
  page: ConversationPage | undefined
  error: Failure | undefined
}

export interface Pager {
  load: (step: Step) => void
  dispose: () => void
}

/** Loads a conversation from a position outwards, a call at a time, and follows it as it grows. */
export function startPager(
  request: Pick<Request, 'id' | 'subagent'> & { position: Position },
  show: (paged: Paged, step: Step) => void,
): Pager {
  const waiting = new Set<Step>()
  let loaded: ConversationPage | undefined
  let running: Step | null = null
  let isDisposed = false

  const read = (position: Position, limit = PAGE_ITEMS): Promise<ConversationPage> =>
    call('sessions.conversation', { ...request, position, limit })

  async function pageAfter(step: Step): Promise<ConversationPage> {
    const first = loaded?.items[0]
    if (!loaded || !first) return read(request.position)
    if (step === 'earlier') return withEarlier(loaded, await read({ before: first.seq }))
    if (step === 'refresh' && loaded.hasLater) return loaded
    const again = step === 'refresh' ? UNSETTLED_ITEMS : 0
    const after = loaded.items.at(-1 - again)?.seq ?? first.seq - 1
    return withLater(loaded, await read({ after }, again + PAGE_ITEMS), after)
  }

  async function drain(): Promise<void> {
    for (const step of waiting) {
      waiting.delete(step)
      running = step
      const outcome = await toOutcome(() => pageAfter(step))
      if (isDisposed) return
      if (outcome.ok) loaded = outcome.value
      show({ page: loaded, error: outcome.ok ? undefined : outcome.error }, step)
    }
    running = null
  }

  function load(step: Step): void {
    if (step === running && step !== 'refresh') return
    waiting.add(step)
    if (running === null) void drain()
  }

  const unsubscribe = subscribe((event) => {
    const hasChanged = event.type === 'changed' && event.subjects.includes('sessions')
    if (hasChanged || (event.type === 'connection' && event.isConnected)) load('refresh')
  })
  load('refresh')

  return {
    load,
    dispose() {
      isDisposed = true
      unsubscribe()
    },
  }
}
