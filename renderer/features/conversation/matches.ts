import type { Anchor } from '../../../shared/models/conversation'
import type { FoundInSession } from '../../../shared/models/search'

type Items = FoundInSession['items']

/** One match: an item, and which of its marks. Null is the item as a whole. */
export interface MatchPlace {
  anchor: Anchor
  markIndex: number | null
}

const indexOfItem = (items: Items, { subagent, seq }: Anchor): number =>
  items.findIndex(({ anchor }) => anchor.subagent === subagent && anchor.seq === seq)

export const countMatches = (items: Items): number =>
  items.reduce((sum, { count }) => sum + count, 0)

/** Counted from one. Null for a place that is no match. */
export function matchNumber(items: Items, { anchor, markIndex }: MatchPlace): number | null {
  const index = indexOfItem(items, anchor)
  const item = items[index]
  if (!item) return null
  return countMatches(items.slice(0, index)) + Math.min(markIndex ?? 0, item.count - 1) + 1
}

/** The first match at or after a place, else the first of all. */
export function matchFrom(items: Items, { subagent, seq }: Anchor): MatchPlace | undefined {
  const item = items.find(({ anchor }) => anchor.subagent === subagent && anchor.seq >= seq)
  const anchor = (item ?? items[0])?.anchor
  return anchor && { anchor, markIndex: 0 }
}

/**
 * The next or previous match, going round at the ends. An item can show fewer marks than it has
 * matches, as for a word in the address of a link. The rest are passed over.
 */
export function matchBeside(
  items: Items,
  from: MatchPlace,
  step: 1 | -1,
  shownMarks: number,
): MatchPlace | undefined {
  const index = indexOfItem(items, from.anchor)
  const item = items[index]
  if (!item) return matchFrom(items, from.anchor)
  const count = Math.min(item.count, shownMarks)
  const markIndex = Math.min(from.markIndex ?? 0, count - 1) + step
  if (count > 0 && markIndex >= 0 && markIndex < count) return { anchor: item.anchor, markIndex }
  const next = items.at((index + step) % items.length) ?? item
  return { anchor: next.anchor, markIndex: step === 1 ? 0 : next.count - 1 }
}
