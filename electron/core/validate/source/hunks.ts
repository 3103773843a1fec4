import { structuredPatch } from 'diff'
import type { Hunk } from '../../../../shared/models/validation'
import { MAX_EDIT_LINES } from './line-map'
import type { Source } from './source'

const EXCERPT_LINES = 16
const EXCERPT_CONTEXT = 2
const MAX_EXCERPT_LINE_CHARS = 300

/** Null stands for an absent file. Changes too many to align come out as one replacement. */
export function hunksOf(older: Source | null, newer: Source | null, context: number): Hunk[] {
  const [oldText, newText] = [older?.text ?? '', newer?.text ?? '']
  const options = { context, maxEditLength: oldText && newText ? MAX_EDIT_LINES : 0 }
  const hunks = structuredPatch('', '', oldText, newText, '', '', options)?.hunks
  if (!hunks) return [replacement(oldText, newText)]
  return hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.filter((line) => line[0] !== '\\') }))
}

function replacement(oldText: string, newText: string): Hunk {
  const signed = (sign: string, text: string): string[] =>
    text === ''
      ? []
      : text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line)
  return hunkOf(1, 1, signed('-', oldText).concat(signed('+', newText)))
}

const countSide = (lines: string[], otherSign: string): number =>
  lines.filter((line) => line[0] !== otherSign).length

function hunkOf(oldStart: number, newStart: number, lines: string[]): Hunk {
  return {
    oldStart,
    oldLines: countSide(lines, '+'),
    newStart,
    newLines: countSide(lines, '-'),
    lines,
  }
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
    const skipped = hunk.lines.slice(0, from)
    return hunkOf(
      hunk.oldStart + countSide(skipped, '+'),
      hunk.newStart + countSide(skipped, '-'),
      hunk.lines
        .slice(from, from + EXCERPT_LINES)
        .map((text) => text.slice(0, MAX_EXCERPT_LINE_CHARS)),
    )
  }
  return null
}
