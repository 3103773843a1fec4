import { structuredPatch } from 'diff'
import type { Hunk } from './models/validation'

/** Beyond this many changed lines a diff gives up, which keeps its time linear. */
export const MAX_EDIT_LINES = 2000

/** The hunks of a unified diff. Changes too many to align come out as one replacement. */
export function diffHunks(before: string, after: string, context: number): Hunk[] {
  const options = { context, maxEditLength: before && after ? MAX_EDIT_LINES : 0 }
  const patch = structuredPatch('', '', before, after, '', '', options)
  return patch?.hunks ?? [hunkAt(1, 1, signedLines('-', before).concat(signedLines('+', after)))]
}

/** What changed from one text to another, for display: line endings aside. Empty if nothing did. */
export function readableHunks(before: string, after: string, context: number): Hunk[] {
  const withLfEnds = (text: string): string =>
    text === '' ? '' : `${text.replaceAll('\r\n', '\n').replace(/\n$/, '')}\n`
  return diffHunks(withLfEnds(before), withLfEnds(after), Math.min(context, before.length))
}

export function hunkAt(oldStart: number, newStart: number, lines: string[]): Hunk {
  const count = (sign: string): number =>
    lines.filter((line) => line.startsWith(sign) || line.startsWith(' ')).length
  return { oldStart, oldLines: count('-'), newStart, newLines: count('+'), lines }
}

/** For display: without the remark on a missing last newline, which only `git apply` needs. */
export function withoutRemarks<Lines extends Pick<Hunk, 'lines'>>(hunk: Lines): Lines {
  return { ...hunk, lines: hunk.lines.filter((line) => !line.startsWith('\\')) }
}

function signedLines(sign: string, text: string): string[] {
  const lines = text.split('\n').map((line) => sign + line)
  return lines.at(-1) === sign ? lines.slice(0, -1) : [...lines, '\\ No newline at end of file']
}
