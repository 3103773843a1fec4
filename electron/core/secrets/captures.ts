import type { Span } from '../../../shared/models/basics'

/** The span of the group that took part in a match. The pattern needs the `d` flag. */
export function capturedSpan(match: RegExpExecArray): Span | null {
  const range = match.indices?.findLast((group: unknown, index) => index > 0 && group !== undefined)
  return range ? { start: range[0], end: range[1] } : null
}

/** Every captured value that `isSecret` accepts. */
export function captures(
  matches: readonly RegExpExecArray[],
  isSecret: (value: string) => boolean,
): Span[] {
  const spans: Span[] = []
  for (const match of matches) {
    const span = capturedSpan(match)
    if (span && isSecret(match.input.slice(span.start, span.end))) spans.push(span)
  }
  return spans
}

/** As `flatMap`, which is several times slower on the empty lists that nearly every finder gives. */
export function gather<Item, Result>(
  items: readonly Item[],
  find: (item: Item) => readonly Result[],
): Result[] {
  const all: Result[] = []
  for (const item of items) for (const one of find(item)) all.push(one)
  return all
}

/** As `matchAll`, which copies its pattern on each call: too slow for thousands of short texts. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  pattern.lastIndex = 0
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match)
  return matches
}

export function matchAt(text: string, stickyPattern: RegExp, at: number): RegExpExecArray | null {
  stickyPattern.lastIndex = at
  return stickyPattern.exec(text)
}
