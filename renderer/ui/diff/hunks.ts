import { readableHunks, withoutRemarks } from '../../../shared/diff'

export interface DiffLine {
  sign: '+' | '-' | ' '
  text: string
}

export interface Hunk {
  /** Its first line in the newer text. */
  startLine: number
  lines: DiffLine[]
}

/** What changed from one text to another, line endings aside. Empty if nothing did. */
export function hunksBetween(before: string, after: string, contextLines: number): Hunk[] {
  return readableHunks(before, after, contextLines).map(fromUnified)
}

/** Takes lines that start with their sign, and leaves out the remark on a missing last newline. */
export function fromUnified(hunk: { newStart: number; lines: string[] }): Hunk {
  return {
    startLine: hunk.newStart,
    lines: withoutRemarks(hunk).lines.map((line) => ({
      sign: line.charAt(0) as DiffLine['sign'],
      text: line.slice(1).replace(/\r$/, ''),
    })),
  }
}

/** Keeps one unchanged line at each end. */
export function tightened({ startLine, lines }: Hunk): Hunk {
  const isChanged = ({ sign }: DiffLine): boolean => sign !== ' '
  const start = Math.max(0, lines.findIndex(isChanged) - 1)
  return {
    startLine: startLine + start,
    lines: lines.slice(start, lines.findLastIndex(isChanged) + 2),
  }
}

export function countLines(hunks: Hunk[], sign: DiffLine['sign']): number {
  return hunks.flatMap(({ lines }) => lines).filter((line) => line.sign === sign).length
}
