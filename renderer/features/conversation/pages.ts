import type { ConversationItem, ConversationPage } from '../../../shared/models/conversation'

/** What is kept of a long conversation. The far end makes room, and loads again when needed. */
export const MAX_ITEMS = 600

export function withEarlier(
  loaded: ConversationPage,
  page: ConversationPage,
  maxItems: number = MAX_ITEMS,
): ConversationPage {
  const items = [...page.items, ...loaded.items]
  return {
    items: items.slice(0, maxItems),
    hasEarlier: page.hasEarlier,
    hasLater: loaded.hasLater || items.length > maxItems,
  }
}

/** Replaces all that follows the item `afterSeq`. Unchanged items stay the same objects. */
export function withLater(
  loaded: ConversationPage,
  page: ConversationPage,
  afterSeq: number,
  maxItems: number = MAX_ITEMS,
): ConversationPage {
  const known = new Map(loaded.items.map((item) => [item.seq, item]))
  const unlessKnown = (item: ConversationItem): ConversationItem => {
    const old = known.get(item.seq)
    return old && JSON.stringify(old) === JSON.stringify(item) ? old : item
  }
  const kept = loaded.items.filter(({ seq }) => seq <= afterSeq)
  const items = [...kept, ...page.items.map(unlessKnown)]
  return {
    items: items.slice(-maxItems),
    hasEarlier: loaded.hasEarlier || items.length > maxItems,
    hasLater: page.hasLater,
  }
}

/** Puts items that were read again in the place of the old ones. */
export function withUpdated(loaded: ConversationPage, page: ConversationPage): ConversationPage {
  const fresh = new Map(page.items.map((item) => [item.seq, item]))
  return { ...loaded, items: loaded.items.map((item) => fresh.get(item.seq) ?? item) }
}

/** Past its last item a page knows nothing, since the conversation may have grown. */
export function holdsSeq({ items, hasEarlier }: ConversationPage, seq: number): boolean {
  const [first, last] = [items[0], items.at(-1)]
  return !!first && !!last && (seq >= first.seq || !hasEarlier) && seq <= last.seq
}

export function omittedCharsOf(item: ConversationItem): number {
  if (item.kind === 'compaction') return 0
  const excerpts =
    item.kind === 'tool'
      ? [item.input, item.output, ...item.edits.flatMap(({ before, after }) => [before, after])]
      : [item.body]
  return excerpts.reduce((sum, excerpt) => sum + (excerpt?.omittedChars ?? 0), 0)
}
