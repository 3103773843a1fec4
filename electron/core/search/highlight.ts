// The index holds no text and no offsets, so a match is found again in the text itself.
import type { Span } from '../../../shared/models/basics'
import { foldCharacter, SPELLED_OUT, UNSPACED } from '../db/fold-text'
import type { Term } from './terms'

export interface WordSpan extends Span {
  /** Which term of the query stands here. */
  word: number
}

export interface Highlighter {
  /** In order of position. Where the text holds the query as typed, only those places. */
  spansIn: (text: string) => WordSpan[]
  /** Each term on its own, in order of position. */
  termsIn: (text: string) => WordSpan[]
  /** Of the lines that hold every term. */
  countLines: (text: string) => number
  /** Whether it holds the query letter for letter, signs included. */
  isQuotedIn: (text: string) => boolean
}

const NON_ASCII = /[\u0080-\ud7ff\ue000-\uffff]/g
const PART = /\+\+|(?<=\b[cfCF])#|[A-Z]?[a-z0-9]+|[A-Z][A-Z0-9]*(?![a-z])|[^\0-\x7f]+/g
const BETWEEN_PARTS = '[^a-z0-9\\u0080-\\uffff]{0,40}'
const LIGATURES = Object.entries(SPELLED_OUT).filter(([, spelled]) => spelled.length > 1)
const MAX_SPANS_PER_WORD = 50
const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]`
/** Two characters of one word. A capital starts a part of an identifier, unless it follows another. */
const JOINED = new RegExp(`^${LETTER}(?![A-Z])${LETTER}|^[A-Z0-9][A-Z](?![a-z])`, 'u')

/** `typed` is the whole query, without its filters. */
export function createHighlighter(
  terms: readonly Pick<Term, 'marks' | 'isOpen'>[],
  typed: string,
): Highlighter {
  const patterns = terms.map(({ marks, isOpen }) => ({
    pattern: new RegExp(
      marks
        .toSorted((a, b) => b.length - a.length)
        .map(patternSource)
        .join('|'),
      'gi',
    ),
    isOpen,
  }))
  const bare = typed.replace(/^"([^"]*)"$/, '$1').trim()
  const isOpen = terms.at(-1)?.isOpen ?? false
  const literal = bare
    .split(/\s+/)
    .map((word) => foldInPlace(word).replace(/[^\w\u0080-\uffff]/g, '\\$&'))
  const asTyped = [literal.join('\\s+'), patternSource(bare)].map((source) => ({
    pattern: new RegExp(terms.length > 0 ? source : '$^', 'gi'),
    isOpen,
  }))
  const isPhrase = terms.length > 1 || /\s/.test(bare)
  function findTerms(folded: string): WordSpan[] {
    const spans: WordSpan[] = []
    patterns.forEach((one, word) => {
      for (const { start, end } of findSpans(one, folded, MAX_SPANS_PER_WORD))
        spans.push({ start, end, word })
    })
    return spans.sort((a, b) => a.start - b.start)
  }

  return {
    spansIn(text) {
      const folded = foldInPlace(text)
      for (const phrase of isPhrase ? asTyped : []) {
        const spans = findSpans(phrase, folded, MAX_SPANS_PER_WORD)
        if (spans.length > 0) return spans.map((span) => ({ ...span, word: 0 }))
      }
      return findTerms(folded)
    },
    termsIn: (text) => findTerms(foldInPlace(text)),
    countLines: (text) =>
      foldInPlace(text)
        .split('\n')
        .filter(
          (line) => terms.length > 0 && patterns.every((one) => findSpans(one, line, 1).length > 0),
        ).length,
    isQuotedIn: (text) =>
      asTyped.slice(0, 1).some((one) => findSpans(one, foldInPlace(text), 1).length > 0),
  }
}

/** The stretch of at most `chars` whose different terms weigh most, and of those the shortest. */
export function densest(
  spans: readonly WordSpan[],
  chars: number,
  weigh: (word: number) => number = () => 1,
): (Span & { weight: number }) | undefined {
  let best: (Span & { weight: number }) | undefined
  spans.forEach(({ start, end }, at) => {
    const words = new Set<number>()
    let weight = 0
    for (let next = spans[at]; next && next.start - start <= chars; next = spans[++at]) {
      if (words.has(next.word)) continue
      words.add(next.word)
      weight += weigh(next.word)
      end = next.end
    }
    if (!best || (weight - best.weight || best.end - best.start - (end - start)) > 0)
      best = { start, end, weight }
  })
  return best
}

/** Keeps every offset: a character that folds to more or less than one stays as it is. */
function foldInPlace(text: string): string {
  return text.replace(NON_ASCII, (character) => {
    const folded = foldCharacter(character)
    return folded.length === 1 ? folded : character
  })
}

function patternSource(word: string): string {
  const parts =
    word
      .normalize('NFKC')
      .replace(/[^\0-\x7f]/gu, foldCharacter)
      .match(PART) ?? []
  const sources = parts.map((part) =>
    LIGATURES.reduce(
      (source, [letter, spelled]) => source.replaceAll(spelled, `(?:${spelled}|${letter})`),
      part.toLowerCase().replaceAll('+', '\\+'),
    ),
  )
  return sources.join(BETWEEN_PARTS) || '$^'
}

const isSmallLetter = (code: number): boolean => code >= 0x61 && code <= 0x7a

function isInsideWord(text: string, at: number): boolean {
  const before = text.charCodeAt(at - 1)
  const here = text.charCodeAt(at)
  if (isSmallLetter(before) && isSmallLetter(here)) return true
  return before > 0x2f && here > 0x2f && JOINED.test(text.slice(at - 1, at + 2))
}

/** Whole words only. An unfinished one is marked to its end. */
function findSpans(
  { pattern, isOpen }: { pattern: RegExp; isOpen: boolean },
  text: string,
  limit: number,
): Span[] {
  const spans: Span[] = []
  pattern.lastIndex = 0
  for (let found; spans.length < limit && (found = pattern.exec(text))?.[0];) {
    const start = found.index
    let end = pattern.lastIndex
    if (isInsideWord(text, start) || (!isOpen && isInsideWord(text, end))) continue
    while (isInsideWord(text, end)) end++
    spans.push({ start, end })
    pattern.lastIndex = end
  }
  return spans
}
