import { shorten } from '../../../shared/shorten'

/** The first line that has anything on it, with its white space folded. */
export function firstLine(text: string, maxChars: number): string {
  const line = /\S[^\n\r\u2028\u2029]*/.exec(text)?.[0] ?? ''
  return shorten(
    line
      .slice(0, maxChars * 4)
      .replace(/\s+/g, ' ')
      .trim(),
    maxChars,
  )
}
