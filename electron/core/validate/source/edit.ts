import { shareOf, type Source } from './source'

/** The lines, as keys, that one change brought into a file and took out of it. */
export interface Edit {
  added: string[]
  removed: string[]
}

/** Of an edit's lines, the shares that a later content no longer has, and has again. */
export interface Undoing {
  gone: number
  back: number
}

const UNDONE_SHARE = 0.9
const REWRITTEN_SHARE = 0.7

const count = (source: Source | null, key: string): number => source?.count(key) ?? 0

function surplus(source: Source | null, other: Source | null): string[] {
  return [...(source?.counts ?? [])].flatMap(([key, times]) =>
    times > count(other, key) ? key : [],
  )
}

/** What remains of a change at a later time, `then`. Null stands for an absent file. */
export function editBetween(
  before: Source | null,
  after: Source | null,
  then: Source | null,
): Edit {
  if (before && after && before.flow === after.flow) return { added: [], removed: [] }
  return {
    added: surplus(after, before).filter((key) => count(then, key) > count(before, key)),
    removed: surplus(before, after).filter((key) => count(then, key) < count(before, key)),
  }
}

export const sizeOf = ({ added, removed }: Edit): number => added.length + removed.length

export function undoingOf(
  { added, removed }: Edit,
  then: Source | null,
  now: Source | null,
): Undoing {
  const back = shareOf(removed, (key) => count(now, key) > count(then, key))
  // Unless the old lines are back, a line that is only wrapped differently is not gone.
  const isRestored = removed.length > 0 && back >= UNDONE_SHARE
  const isGone = (key: string): boolean =>
    count(now, key) < count(then, key) && (isRestored || count(now, key) > 0 || !now?.has(key))
  return { gone: shareOf(added, isGone), back }
}

export function fateOf(edit: Edit, { gone, back }: Undoing): 'undone' | 'rewritten' | 'kept' {
  if (sizeOf(edit) === 0) return 'kept'
  if (gone >= UNDONE_SHARE && back >= UNDONE_SHARE) return 'undone'
  return edit.added.length > 0 && gone >= REWRITTEN_SHARE ? 'rewritten' : 'kept'
}

/** Whether a content has the edit: its new lines, or if it only removed, none of the old. */
export function hasEdit(source: Source | null, { added, removed }: Edit): boolean {
  if (added.length > 0) return shareOf(added, (key) => count(source, key) > 0) > 1 / 2
  return shareOf(removed, (key) => count(source, key) === 0) > 1 / 2
}
