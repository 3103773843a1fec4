// The index holds no text and no offsets, so a match is found again in the text itself.
import type { Span } from '../../../shared/models/basics'
import { foldCharacter, SPELLED_OUT } from '../db/fold-text'
import type { Word } from './query'

export interface WordSpan extends Span {
  /** Which word of the query stands here. */
  word: number
}

export type Highlighter = (text: string) => WordSpan[]

const NON_ASCII = /[\u0080-\ud7ff\ue000-\uffff]/g
const PART = /\+\+|(?<=\b[cfCF])#|[A-Z]?[a-z0-9]+|[A-Z][A-Z0-9]*(?![a-z])|[^\0-\x7f]+/g
const BETWEEN_PARTS = '[^a-z0-9\\u0080-\\uffff]{0,40}'
const LIGATURES = Object.entries(SPELLED_OUT).filter(([, spelled]) => spelled.length > 1)
const MAX_SPANS_PER_WORD = 50

/** Finds the words in a text, in order of position. */
export function createHighlighter(words: readonly Word[]): Highlighter {
  const patterns = words.map(({ text }) => patternOf(text))
  return (text) => {
    const folded = foldInPlace(text)
    return patterns
      .flatMap((pattern, word) => spansOf(pattern, folded).map((span) => ({ ...span, word })))
      .sort((a, b) => a.start - b.start)
  }
}

/** Keeps every offset: a character that folds to more or less than one stays as it is. */
function foldInPlace(text: string): string {
  return text.replace(NON_ASCII, (character) => {
    const folded = foldCharacter(character)
    return folded.length === 1 ? folded : character
  })
}

function patternOf(word: string): RegExp {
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
  return new RegExp(sources.join(BETWEEN_PARTS) || '$^', 'gi')
}

function spansOf(pattern: RegExp, text: string): Span[] {
  const spans: Span[] = []
  for (const { 0: found, index: start } of text.matchAll(pattern)) {
    const isInsideWord = start > 0 && /^[A-Za-z0-9][a-z0-9]/.test(text.slice(start - 1, start + 1))
    if (found !== '' && !isInsideWord) spans.push({ start, end: start + found.length })
    if (spans.length === MAX_SPANS_PER_WORD) break
  }
  return spans
}
