import type { SearchResult } from '../../../shared/models/search'
import type { Mirror } from '../db/open'
import type { Filters } from './filters'
import { createHighlighter, type Highlighter } from './highlight'
import { latestMatches } from './latest'
import type { Match, Search } from './match'
import { createPlaceReader } from './places'
import type { Query } from './query'
import { type Candidate, findCandidates, heldShare, score, type Weighed, weighTerms } from './rank'
import { hasMatch } from './samples'
import { createSearch, withinSessions } from './scope'
import { readTerms, type Term, termExpression, type Terms, withSlipMended } from './terms'
import { findTogether, type Together } from './together'
import { findUsage } from './usage'

export interface Found {
  /** Best first. One more than the limit shows that there are more. */
  matches: Match[]
  corrections: SearchResult['corrections']
  highlighter: Highlighter
}

/** The best this many are read, to see how much of the query one message holds. */
const READ_CANDIDATES = 10
/** A hit must hold this much of what the best one holds of the query. */
const LEAST_SHARE_OF_BEST = 0.4

export function findMatches(
  mirror: Mirror,
  query: Query,
  filters: Filters,
  limit: number,
  nowMs: number,
): Found {
  const search = createSearch(mirror, filters, limit + 1)
  if (query.words.length === 0)
    return {
      matches: latestMatches(search),
      corrections: [],
      highlighter: createHighlighter([], ''),
    }
  const { terms: searched, corrections, text, together } = interpret(search, query)
  const highlighter = createHighlighter(searched, text)
  const matches = together ? bestMatches(search, searched, together, highlighter, nowMs) : []
  return { matches, corrections, highlighter }
}

function bestMatches(
  search: Search,
  searched: Term[],
  together: Together,
  highlighter: Highlighter,
  nowMs: number,
): Match[] {
  const terms = weighTerms(
    search,
    searched.map((term) => findUsage(search, term, together)),
    together,
  )
  const candidates = findCandidates(search, terms, together)
  const reader = createPlaceReader(search, terms, highlighter)
  const scores = new Map(candidates.map((one) => [one, score(one, together, nowMs)]))
  const bestFirst = (a: Candidate, b: Candidate): number =>
    (scores.get(b) ?? 0) - (scores.get(a) ?? 0) || b.documents[0].atMs - a.documents[0].atMs
  const isExhaustive = together.unfinished.length === 0
  const likeliest = terms.length > 1 ? candidates.sort(bestFirst).slice(0, READ_CANDIDATES) : []
  for (const candidate of likeliest) {
    if (!reader.measure(candidate) && isExhaustive)
      candidate.partialPlaces = reader.partialPlaces(candidate)
    scores.set(candidate, score(candidate, together, nowMs))
  }

  const matches = new Map<string, Match>()
  let leastShare: number | undefined
  for (const candidate of candidates.sort(bestFirst)) {
    const [document] = candidate.documents
    const { group, atMs } = document
    if (matches.size === search.wanted) break
    if (matches.has(group) || heldShare(candidate) < (leastShare ?? 0)) continue
    const lacks = (term: Weighed): boolean => !holds(search, candidate, term)
    if (terms.some((term) => term.term.isRequired && lacks(term))) continue
    leastShare ??= LEAST_SHARE_OF_BEST * heldShare(candidate)
    const missingWords = terms
      .filter((term) => !term.term.isRequired && lacks(term))
      .map(({ term }) => term.marks[0] ?? '')
    if ('handoffId' in document) {
      matches.set(group, { kind: 'handoff', handoffId: document.handoffId, atMs, missingWords })
      continue
    }
    const { places, areFull } = reader.placesToShow(candidate)
    const count = isExhaustive && areFull ? places.length : null
    matches.set(group, { kind: 'session', sessionId: group, atMs, missingWords, places, count })
  }
  return [...matches.values()]
}

/** Asks the index where the term's usage was only sampled. */
function holds(
  search: Search,
  { documents: [document], held }: Candidate,
  usage: Weighed,
): boolean {
  if (held.has(usage) || usage.isComplete || document.id < 0) return held.has(usage)
  const within = withinSessions(search, [document.group])
  return (['toolIndex', 'proseIndex'] as const).some((index) =>
    hasMatch(within, index, termExpression(usage.term, index)),
  )
}

type Interpretation = Terms & { text: string; together: Together | null }

/** As typed, unless no message has it all, and one does with a rare word taken for a slip. */
function interpret(search: Search, query: Query): Interpretation {
  function searchFor(read: Terms): Interpretation {
    const text = read.corrections.reduce(
      (all, { typed, used }) => all.replace(typed, () => used ?? ''),
      query.text,
    )
    return {
      ...read,
      text,
      together: read.terms.length > 0 ? findTogether(search, read.terms, text) : null,
    }
  }
  const isFound = ({ together }: Interpretation): boolean =>
    together !== null &&
    together.inProse.length + together.inTools.length + together.handoffs.size > 0
  const asTyped = searchFor(readTerms(search, query.words))
  if (isFound(asTyped) || asTyped.terms.length < 2) return asTyped
  for (const term of asTyped.terms) {
    const mended = withSlipMended(search, asTyped, term)
    const other = mended && searchFor(mended)
    if (other && isFound(other)) return other
  }
  return asTyped
}
