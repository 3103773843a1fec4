import { SEARCH_FILTERS, type SearchFilter } from '../../../shared/models/search'
import { UNSPACED } from '../db/fold-text'
import { type Phrase, phrasesOf } from '../db/index-terms'
import { STOP_WORDS } from './stop-words'

/** One word as typed, or several between quotes. */
export interface Word {
  text: string
  isQuoted: boolean
  /** It ends the query, and so may be unfinished. */
  isOpen: boolean
  /** The ways in which the index can hold it. Never empty. */
  phrases: Phrase[]
}

export interface Query {
  /** Without those that only frame a question, unless that is all there is. */
  words: Word[]
  /** All but the filters, as it may stand in a message. */
  text: string
  filters: Partial<Record<SearchFilter, string[]>>
  notes: string[]
}

const MAX_QUERY_CHARS = 1000
const MAX_WORDS = 32

/** Neither the link `file:///tmp/a` nor the `file:` of a pasted "no such file: a" is a filter. */
const FILTER = `(${SEARCH_FILTERS.join('|')}):(?!//|\\s+\\S)(?:"([^"]*)"|([^\\s"]*))`
const PIECE = new RegExp(`${FILTER}|"([^"]*)"|\\S+`, 'gi')
const UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, 'u')
const POSSESSIVE = /(?<=\p{L})['’]s$/u

/** Never fails: what is not a filter or a quoted phrase is searched as text. */
export function parseQuery(typed: string): Query {
  const query: Query = { words: [], text: '', filters: {}, notes: [] }
  const text = typed.slice(0, MAX_QUERY_CHARS).replace(/[“”„]/g, '"')
  const words: Word[] = []
  const pieces: string[] = []
  for (const [piece, filter, quotedValue, value, phrase] of text.matchAll(PIECE)) {
    if (filter !== undefined) {
      const name = filter.toLowerCase() as SearchFilter
      const given = (quotedValue ?? value ?? '').trim()
      if (given !== '') query.filters[name] = [...(query.filters[name] ?? []), given]
      continue
    }
    pieces.push(piece)
    const isQuoted = phrase !== undefined
    for (const word of isQuoted ? [phrase] : splitUnspaced(piece).map(withoutPossessive)) {
      const phrases = phrasesOf(word)
      if (phrases.length > 0) words.push({ text: word, isQuoted, isOpen: false, phrases })
    }
  }
  query.text = Object.keys(query.filters).length > 0 ? pieces.join(' ') : text.trim()

  const last = words.at(-1)
  if (last) last.isOpen = !last.isQuoted
  const telling = words.filter((word) => word.isQuoted || !isStopWord(word.text))
  const kept = telling.length > 0 ? telling : words
  query.words = [...new Map(kept.map((word) => [`${word.isQuoted} ${word.text}`, word])).values()]

  if (typed.length > MAX_QUERY_CHARS || query.words.length > MAX_WORDS) {
    query.words = query.words.slice(0, MAX_WORDS)
    query.notes.push(
      `Only the start of the query was used: ${MAX_WORDS} words or 1,000 characters.`,
    )
  }
  const isAllSigns = query.words.length === 0 && /\S/.test(text) && !/\w/.test(text)
  if (isAllSigns) query.notes.push('Punctuation and symbols alone cannot be searched.')
  return query
}

const isStopWord = (text: string): boolean =>
  STOP_WORDS.has(
    text
      .toLowerCase()
      .replace('’', "'")
      .replace(/[?!.,:;]+$/, ''),
  )

const withoutPossessive = (word: string): string =>
  isStopWord(word) ? word : word.replace(POSSESSIVE, '')

/** A sentence in a script without spaces gives its words. Lone characters between them are grammar. */
function splitUnspaced(piece: string): string[] {
  const parts = piece.normalize().split(UNSPACED_RUN)
  if (parts.length === 1) return [piece]
  const segmenter = new Intl.Segmenter('en', { granularity: 'word' })
  // The runs stand at the odd places.
  const words = parts.flatMap((part, at) =>
    at % 2 === 0 ? part : Array.from(segmenter.segment(part), ({ segment }) => segment),
  )
  const telling = words.filter((word) => word.length > 1 && phrasesOf(word).length > 0)
  return telling.length > 0 ? telling : [piece]
}
