import { diffHunks, hunkAt, withoutRemarks } from '../../../../shared/diff'
import type { Hunk } from '../../../../shared/models/validation'
import type { Source } from './source'

const EXCERPT_LINES = 16
const EXCERPT_CONTEXT = 2
const MAX_EXCERPT_LINE_CHARS = 300

/** Null stands for an absent file. */
export function hunksOf(older: Source | null, newer: Source | null, context: number): Hunk[] {
  return diffHunks(older?.text ?? '', newer?.text ?? '', context).map(withoutRemarks)
}

/** A line of one side, counted from 0. */
export interface Focus {
  side: 'old' | 'new'
  line: number
}

/** A few lines of the diff, from the first change at or after the focus. */
export function excerptOf(older: Source | null, newer: Source | null, focus: Focus): Hunk | null {
  const hunks = hunksOf(older, newer, EXCERPT_CONTEXT)
  const startOf = (hunk: Hunk): number => (focus.side === 'old' ? hunk.oldStart : hunk.newStart) - 1
  const otherSign = focus.side === 'old' ? '+' : '-'
  for (const hunk of hunks) {
    let line = startOf(hunk)
    const at = hunk.lines.findIndex(([sign]) => {
      const isReached = line >= focus.line && sign !== ' '
      if (sign !== otherSign) line++
      return isReached
    })
    if (at === -1) continue
    const from = hunk.lines.length <= EXCERPT_LINES ? 0 : Math.max(0, at - EXCERPT_CONTEXT)
    const skipped = hunkAt(0, 0, hunk.lines.slice(0, from))
    return hunkAt(
      hunk.oldStart + skipped.oldLines,
      hunk.newStart + skipped.newLines,
      hunk.lines
        .slice(from, from + EXCERPT_LINES)
        .map((text) => text.slice(0, MAX_EXCERPT_LINE_CHARS)),
    )
  }
  return null
}
