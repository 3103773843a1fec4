import { estimateTokenCount, type LanguageConfig } from 'tokenx'

// tokenx takes a script that it does not know for English, at seven characters a token.
// The first pattern that matches a word decides.
const DENSE_WORDS: LanguageConfig[] = [
  { pattern: /[\u{10000}-\u{10ffff}]/u, averageCharsPerToken: 0.5 },
  { pattern: /[\u2e80-\ud7ff\uff00-\uffef]/, averageCharsPerToken: 1.1 },
  { pattern: /[\u0f00-\u1dff\u2190-\u2dff]/, averageCharsPerToken: 0.8 },
  { pattern: /[\u0700-\u0eff]/, averageCharsPerToken: 1.5 },
  { pattern: /[\u0370-\u03ff\u0530-\u06ff\u1e00-\u1fff]/, averageCharsPerToken: 2 },
  { pattern: /[\u0400-\u052f]/, averageCharsPerToken: 3 },
  // Hashes and ids.
  { pattern: /\d[a-z]{1,8}\d/i, averageCharsPerToken: 2 },
]

const MOST_CHARS_PER_TOKEN = 4

/** An estimate that errs on the high side, since a budget is a promise. */
export function countTokens(text: string): number {
  return Math.max(
    estimateTokenCount(text, { languageConfigs: DENSE_WORDS }),
    Math.ceil(text.length / MOST_CHARS_PER_TOKEN),
  )
}

const LONGEST_WORD_CHARS = 24

/** Cuts between words where there are any, marks the cut and closes a quotation. */
export function cutToTokens(text: string, maxTokens: number): string {
  const maxChars = maxTokens * MOST_CHARS_PER_TOKEN
  if (text.length <= maxChars && countTokens(text) <= maxTokens) return text
  const cutAt = (length: number): string => {
    const head = text.slice(0, length).replace(/[\ud800-\udbff]$/, '')
    const space = Math.max(head.lastIndexOf(' '), head.lastIndexOf('\n'))
    const isNearSpace = space > 0 && head.length - space < LONGEST_WORD_CHARS
    const kept = (isNearSpace ? head.slice(0, space) : head).replace(/[\s>]+$/, '')
    if (kept === '') return ''
    const isOpen = (mark: string): boolean => kept.split(mark).length % 2 === 0
    return `${kept}…${isOpen('`') ? '`' : ''}${isOpen('"') ? '"' : ''}`
  }
  let fits = 0
  let tooLong = Math.min(text.length, maxChars + 1)
  while (tooLong - fits > 1) {
    const length = (fits + tooLong) >> 1
    if (countTokens(cutAt(length)) <= maxTokens) fits = length
    else tooLong = length
  }
  return cutAt(fits)
}
