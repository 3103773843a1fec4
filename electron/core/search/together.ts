// The messages and handoffs that hold every term, and which of them hold the query as typed.
import { phrasesOf } from '../db/index-terms'
import type { DocumentId } from '../db/passages'
import { anyPhrase } from './expression'
import type { FoundMessage, Place, Search } from './match'
import {
  matchesSince,
  matchingHandoffs,
  type MessageIndex,
  type Sample,
  sampleMessages,
} from './samples'
import { type Term, termExpression } from './terms'

export interface Together {
  inProse: Place[]
  inTools: Place[]
  /** True for one that holds the query as typed. */
  handoffs: Map<DocumentId, boolean>
  /** The indexes in which further messages may hold every term. */
  unfinished: MessageIndex[]
  /** The number of words in the query as typed. A longer one matches less often by chance. */
  phraseLength: number
}

interface Looked {
  places: Place[]
  /** Of the oldest message looked at, if there may be more. */
  lastId: number | undefined
}

/** Three words, and a capital, a digit or a sign. A question mark ends what somebody typed. */
const LOOKS_PASTED = /^(?=\S+\s+\S+\s+\S).*[^\p{Ll}\p{Lo}\s'’].*[^?]$/su
const PHRASE_DEPTH = 100

export function findTogether(search: Search, terms: readonly Term[], text: string): Together {
  const phrases = phrasesOf(text)
  const phraseLength = Math.min(...phrases.map((phrase) => phrase.terms.length))
  const asTyped = anyPhrase(phrases)
  const everyTerm = (index: MessageIndex): string =>
    terms.map((term) => termExpression(term, index)).join(' AND ')

  /** Those of a sample that hold the query as typed, else with its last word finished. */
  function phrasesAmong(index: MessageIndex, sample: Sample): Set<number> {
    const oldest = sample.messages.at(-1)
    if (!oldest) return new Set()
    const exact = matchesSince(search, index, asTyped, oldest.id)
    const last = terms.at(-1)
    const isUnfinished =
      terms.length > 1 &&
      last &&
      text.endsWith(last.typed) &&
      termExpression(last, index).includes('*')
    if (exact.size > 0 || !isUnfinished || !sample.isComplete) return exact
    return matchesSince(search, index, anyPhrase(phrases, true), oldest.id)
  }

  function phrasesBetween(index: MessageIndex, ids: Partial<Search['ids']>): Place[] {
    const within = { ...search, wanted: 1, depth: PHRASE_DEPTH, ids: { ...search.ids, ...ids } }
    const { messages } = sampleMessages(within, { index, expression: asTyped })
    return messages.map((message) => toPlace(message, true))
  }

  function placesIn(index: MessageIndex): Looked {
    const sample = sampleMessages(search, { index, expression: everyTerm(index) })
    const exact = asTyped === everyTerm(index) ? null : phrasesAmong(index, sample)
    return {
      places: sample.messages.map((message) => toPlace(message, exact?.has(message.id) ?? true)),
      lastId: sample.isComplete ? undefined : sample.messages.at(-1)?.id,
    }
  }

  /** Where prose fills the page, tool text adds only the very line, in the same stretch of time. */
  function toolLinesSince(fromId: number): Looked {
    const withLine = new Set(
      prose.places.flatMap(({ isPhrase, fileId }) => (isPhrase ? fileId : [])),
    )
    const isThere =
      phraseLength > 1 &&
      withLine.size < search.wanted &&
      matchesSince(search, 'toolIndex', asTyped, fromId, 1).size > 0
    return { places: isThere ? phrasesBetween('toolIndex', { fromId }) : [], lastId: fromId }
  }

  const prose = placesIn('proseIndex')
  const tools = prose.lastId === undefined ? placesIn('toolIndex') : toolLinesSince(prose.lastId)
  const unfinished: MessageIndex[] = []
  const isPhraseSought =
    LOOKS_PASTED.test(text) &&
    ![prose, tools].some(({ places }) => places.some(({ isPhrase }) => isPhrase))
  for (const [index, { places, lastId }] of [
    ['proseIndex', prose],
    ['toolIndex', tools],
  ] as const) {
    if (lastId === undefined) continue
    unfinished.push(index)
    // A line of common words can lie further back. Looking there can mean reading the whole index.
    if (isPhraseSought) places.push(...phrasesBetween(index, { toId: lastId - 1 }))
  }

  const handoffs = matchingHandoffs(search, everyTerm('proseIndex'))
  const exact = new Set(handoffs.length > 0 ? matchingHandoffs(search, asTyped) : [])
  return {
    inProse: prose.places,
    inTools: tools.places,
    handoffs: new Map(handoffs.map((id) => [id, exact.has(id)])),
    unfinished,
    phraseLength,
  }
}

function toPlace({ id, fileId, kind, seq }: FoundMessage, isPhrase: boolean): Place {
  return { id, fileId, kind, seq, share: 1, isPhrase }
}
