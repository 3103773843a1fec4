import { SEARCH_FILTERS, type SearchFilter } from '../../../shared/models/search'
import { type Phrase, phrasesOf } from '../db/index-terms'

/** One word as typed, or several between quotes. */
export interface Word {
  text: string
  isQuoted: boolean
  /** The ways in which the index can hold it. Never empty. */
  phrases: Phrase[]
}

export interface Query {
  words: Word[]
  filters: Partial<Record<SearchFilter, string[]>>
  notes: string[]
}

const MAX_QUERY_CHARS = 1000
const MAX_WORDS = 32

const PIECE = new RegExp(
  `(${SEARCH_FILTERS.join('|')}):(?:"([^"]*)"|([^\\s"]*))|"([^"]*)"|\\S+`,
  'gi',
)

/** Never fails: what is not a filter or a quoted phrase is searched as text. */
export function parseQuery(typed: string): Query {
  const query: Query = { words: [], filters: {}, notes: [] }
  const text = typed.slice(0, MAX_QUERY_CHARS).replace(/[“”„]/g, '"')
  for (const [piece, filter, quotedValue, value, phrase] of text.matchAll(PIECE)) {
    // `file:///tmp/a` is a link, not a filter.
    if (filter !== undefined && !value?.startsWith('//')) {
      const name = filter.toLowerCase() as SearchFilter
      const given = (quotedValue ?? value ?? '').trim()
      if (given !== '') query.filters[name] = [...(query.filters[name] ?? []), given]
      continue
    }
    const phrases = phrasesOf(phrase ?? piece)
    if (phrases.length > 0)
      query.words.push({ text: phrase ?? piece, isQuoted: phrase !== undefined, phrases })
  }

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
