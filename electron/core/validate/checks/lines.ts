import type { LineRange, PathName, Reference } from '../references'
import { mapLines } from '../source/line-map'
import { shareOf, type Source } from '../source/source'
import { blockEnd } from '../source/symbols'
import { code } from '../wording'
import { traced } from './cause'
import { atOldLine, type Finding, unsure } from './finding'
import type { Inquiry } from './inquiry'

const KEPT_SHARE = 0.5
/** A citation that lands on a blank line or a comment means the code just below. */
const MAX_LINES_BELOW = 10

/** The lines that a citation stands for, counted from 0. A line that opens a block stands for the block. */
export function citedLines(source: Source, { first, last }: LineRange): number[] {
  const offset = source.keys.slice(first - 1, last + MAX_LINES_BELOW).findIndex(Boolean)
  if (offset === -1) return []
  const start = first - 1 + offset
  const end =
    last > first && last > start ? Math.min(last, source.keys.length) : blockEnd(source, start)
  return Array.from({ length: end - start }, (_, index) => start + index).filter(
    (line) => source.keys[line],
  )
}

export function pastEndOfFile(source: Source, { first }: LineRange): Finding | null {
  const lineCount = source.text.trimEnd().split('\n').length
  return first > lineCount
    ? unsure(
        `${code(source.path)} had only ${lineCount} lines, so line ${first} was not found.`,
        true,
      )
    : null
}

/** Follows cited lines from one content of a file to another. */
export async function checkLines(
  inquiry: Inquiry,
  { written }: Reference<PathName>,
  range: LineRange,
  { then, now }: { then: Source; now: Source },
): Promise<Finding | null> {
  const lines = citedLines(then, range)
  const [start] = lines
  if (start === undefined) return null
  const fateOf = mapLines(then, now)
  const fates = lines.map(fateOf)
  const opening = fateOf(start)
  // Under a signature that stayed, it is the body that tells.
  const telling =
    opening.kind === 'kept' && range.first === range.last && fates.length > 1
      ? fates.slice(1)
      : fates
  const keptShare = telling.filter(({ kind }) => kind === 'kept').length / telling.length
  const shift = opening.line - start
  const end =
    range.last > range.first
      ? `-${Math.max(range.first + shift, range.last + (fates.at(-1)?.line ?? 0) - (lines.at(-1) ?? 0))}`
      : ''
  const place = `${now.path}:${Math.max(1, range.first + shift)}${end}`
  const move = (shift !== 0 || now.path !== then.path) && { move: { from: written, to: place } }

  if (keptShare >= KEPT_SHARE) {
    return {
      verdict: 'holds',
      ...move,
      evidence: move
        ? `That line is now ${code(place)}.`
        : `The code at ${code(place)} is still there.`,
    }
  }
  const keys = lines
    .filter((_, index) => fates[index]?.kind !== 'kept')
    .map((line) => then.keys[line] ?? '')
  const isDeleted =
    fates.every(({ kind }) => kind !== 'replaced') &&
    (opening.kind === 'deleted' || keptShare === 0)
  const cause = await traced(inquiry, {
    fact: `The code at ${code(written)} ${isDeleted ? 'is gone' : 'is no longer as it was'}`,
    verb: isDeleted ? 'Removed' : 'Rewritten',
    paths: [now.path, then.path],
    wasTrue: (source) =>
      source !== null && shareOf(keys, (key) => source.count(key) > now.count(key)) > KEPT_SHARE,
  })
  return {
    verdict: isDeleted ? 'broken' : 'changed',
    ...cause,
    ...(!isDeleted && move),
    ...atOldLine(then, now, start),
  }
}
