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
  return matches.flatMap((match) => {
    const span = capturedSpan(match)
    return span && isSecret(match.input.slice(span.start, span.end)) ? span : []
  })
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
