import type { Input } from '../../../shared/contract'
import { type Failure, toOutcome } from '../../../shared/errors'
import type { ConversationPage } from '../../../shared/models/conversation'
import { call, subscribe } from '../../api/bridge'
import { holdsSeq, MAX_ITEMS, withEarlier, withLater, withUpdated } from './pages'

type Request = Input<'sessions.conversation'>
export type Source = Pick<Request, 'id' | 'subagent'>
export type Position = 'start' | 'end' | { around: number }
type Step = 'earlier' | 'later' | 'refresh'

const PAGE_ITEMS = 60
/** A refresh reads these last items again, since a prompt that waits in the queue can move. */
const UNSETTLED_ITEMS = 30

export interface Paged {
  page: ConversationPage | undefined
  error: Failure | undefined
  /** `page` is still of the place before. */
  isJumping: boolean
  /** What the page was read around, where that lies past the conversation's last item. */
  pastEndSeq?: number | undefined
}

export interface Pager {
  /** `foldedCount` of the loaded items take no room, so that many more may be kept. */
  load: (step: Step, foldedCount?: number) => void
  jump: (position: Position) => void
  dispose: () => void
}

/** Loads a conversation from a position outwards, a call at a time, and follows it as it grows. */
export function startPager(source: Source, show: (paged: Paged) => void): Pager {
  const waiting = new Set<Step>()
  let loaded: ConversationPage | undefined
  /** Where to load from next, in place of what is loaded. */
  let destination: Position | null = null
  let running: Step | null = null
  let pastEndSeq: number | undefined
  let maxItems = MAX_ITEMS
  let isDisposed = false

  const read = (position: Request['position'], limit = PAGE_ITEMS): Promise<ConversationPage> =>
    call('sessions.conversation', { ...source, position, limit })

  async function readOn(page: ConversationPage, again: number): Promise<ConversationPage> {
    const after = page.items.at(-1 - again)?.seq ?? (page.items[0]?.seq ?? 0) - 1
    return withLater(page, await read({ after }, again + PAGE_ITEMS), after, maxItems)
  }

  async function pageAfter(step: Step): Promise<ConversationPage> {
    const first = loaded?.items[0]
    if (destination !== null || !loaded || !first) return read(destination ?? 'start')
    if (step === 'earlier') return withEarlier(loaded, await read({ before: first.seq }), maxItems)
    if (step === 'later') return readOn(loaded, 0)
    // A result can come any number of items after its call.
    const open = loaded.items.filter((item) => item.kind === 'tool' && !item.output)
    const at = open.map(({ seq }) => seq)
    const page = at.length > 0 ? withUpdated(loaded, await read({ at })) : loaded
    return page.hasLater ? page : readOn(page, UNSETTLED_ITEMS)
  }

  async function drain(): Promise<void> {
    for (const step of waiting) {
      waiting.delete(step)
      running = step
      const wanted = destination
      const outcome = await toOutcome(() => pageAfter(step))
      if (isDisposed) return
      if (wanted !== destination) continue
      if (outcome.ok) [loaded, destination] = [outcome.value, null]
      if (outcome.ok && wanted !== null) {
        const seq = typeof wanted === 'object' ? wanted.around : undefined
        pastEndSeq = seq !== undefined && !holdsSeq(outcome.value, seq) ? seq : undefined
      }
      show({
        page: loaded,
        error: outcome.ok ? undefined : outcome.error,
        isJumping: false,
        pastEndSeq,
      })
    }
    running = null
  }

  function load(step: Step, foldedCount?: number): void {
    if (foldedCount !== undefined) maxItems = MAX_ITEMS + foldedCount
    if (step === running && step !== 'refresh') return
    waiting.add(step)
    if (running === null) void drain()
  }

  function jump(position: Position): void {
    const isLoaded = loaded !== undefined && holdsPosition(loaded, position)
    destination = isLoaded ? null : position
    show({ page: loaded && { ...loaded }, error: undefined, isJumping: !isLoaded })
    if (!isLoaded) load('refresh')
  }

  const unsubscribe = subscribe((event) => {
    const hasChanged = event.type === 'changed' && event.subjects.includes('sessions')
    if (hasChanged || (event.type === 'connection' && event.isConnected)) load('refresh')
  })

  return {
    load,
    jump,
    dispose() {
      isDisposed = true
      unsubscribe()
    },
  }
}

function holdsPosition(page: ConversationPage, position: Position): boolean {
  if (position === 'start') return !page.hasEarlier
  return position === 'end' ? !page.hasLater : holdsSeq(page, position.around)
}
