import { type DiffLine, fromUnified } from './hunks'

export interface UnifiedHunk {
  oldStart: number
  newStart: number
  /** Each starts with its sign. */
  lines: string[]
}

export interface NumberedLine extends DiffLine {
  oldNumber: number | null
  newNumber: number | null
}

export interface LinePair {
  older: NumberedLine | null
  newer: NumberedLine | null
}

export function numberedLines(hunk: UnifiedHunk): NumberedLine[] {
  let { oldStart: oldNumber, newStart: newNumber } = hunk
  return fromUnified(hunk).lines.map((line) => ({
    ...line,
    oldNumber: line.sign === '+' ? null : oldNumber++,
    newNumber: line.sign === '-' ? null : newNumber++,
  }))
}

/** Sets each added line beside the removed line that it replaces. */
export function sideBySide(lines: NumberedLine[]): LinePair[] {
  const pairs: LinePair[] = []
  let firstOpen = 0
  for (const line of lines) {
    const open = pairs[firstOpen]
    if (line.sign === '-') {
      pairs.push({ older: line, newer: null })
    } else if (line.sign === '+' && open) {
      open.newer = line
      firstOpen += 1
    } else {
      firstOpen = pairs.push({ older: line.sign === ' ' ? line : null, newer: line })
    }
  }
  return pairs
}
