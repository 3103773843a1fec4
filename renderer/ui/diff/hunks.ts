import { structuredPatch } from 'diff'

/** Two long texts with little in common take minutes to align. */
const DIFF_TIMEOUT_MS = 500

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
  const [older, newer] = [linesOf(before), linesOf(after)]
  const patch = structuredPatch('', '', joined(older), joined(newer), '', '', {
    context: Math.min(contextLines, older.length),
    timeout: DIFF_TIMEOUT_MS,
  })
  if (!patch) {
    const lines = [
      ...older.map((text): DiffLine => ({ sign: '-', text })),
      ...newer.map((text): DiffLine => ({ sign: '+', text })),
    ]
    return [{ startLine: 1, lines }]
  }
  return patch.hunks.map(fromUnified)
}

/** Takes lines that start with their sign, and leaves out the remark on a missing last newline. */
export function fromUnified({ newStart, lines }: { newStart: number; lines: string[] }): Hunk {
  return {
    startLine: newStart,
    lines: lines
      .filter((line) => !line.startsWith('\\'))
      .map((line) => ({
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

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/)
}

function joined(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join('')
}
