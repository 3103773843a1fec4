// The messages and handoffs that hold every term, and which of them hold the query as typed.
import { phrasesOf } from '../db/index-terms'
import type { DocumentId } from '../db/passages'
import { anyPhrase } from './expression'
import type { FoundMessage, Place, Search } from './match'
import {
  matchesAmong,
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
  /** No other message holds every term. */
  isComplete: boolean
  /** The number of words in the query as typed. A longer one matches less often by chance. */
  phraseLength: number
}

export function findTogether(search: Search, terms: readonly Term[], text: string): Together {
  const phrases = phrasesOf(text)
  const phraseLength = Math.min(...phrases.map((phrase) => phrase.terms.length))
  const everyTerm = (index: MessageIndex): string =>
    terms.map((term) => termExpression(term, index)).join(' AND ')
  const asTyped = anyPhrase(phrases)

  /** Those of a sample that hold the query as typed, else with its last word finished. */
  function phrasesAmong(index: MessageIndex, sample: Sample): Set<number> {
    const exact = matchesAmong(search, index, asTyped, sample)
    const last = terms.at(-1)
    const isCheap = last?.spellings.some(
      (one) =>
        one.isCompletion && !one.isInPassages && (index === 'proseIndex' || one.isInToolText),
    )
    const isUnfinished = isCheap && terms.length > 1 && text.endsWith(last?.typed ?? '')
    if (exact.size > 0 || !isUnfinished) return exact
    return matchesAmong(search, index, anyPhrase(phrases, true), sample)
  }

  let isComplete = true
  function placesIn(index: MessageIndex): Place[] {
    const sample = sampleMessages(search, { index, expression: everyTerm(index) })
    isComplete &&= sample.isComplete
    const exact = asTyped === everyTerm(index) ? null : phrasesAmong(index, sample)
    const places = sample.messages.map((message) =>
      toPlace(message, exact?.has(message.id) ?? true),
    )
    const oldest = sample.messages.at(-1)
    if (sample.isComplete || !oldest || phraseLength < 3 || exact?.size !== 0) return places
    // A pasted line of common words can lie behind the newest messages that have them all.
    const older = { ...search, wanted: 1, depth: 50, ids: { ...search.ids, toId: oldest.id - 1 } }
    const { messages } = sampleMessages(older, { index, expression: asTyped })
    return places.concat(messages.map((message) => toPlace(message, true)))
  }

  const handoffs = matchingHandoffs(search, everyTerm('proseIndex'))
  const exact = new Set(handoffs.length > 0 ? matchingHandoffs(search, asTyped) : [])
  return {
    inProse: placesIn('proseIndex'),
    inTools: placesIn('toolIndex'),
    handoffs: new Map(handoffs.map((id) => [id, exact.has(id)])),
    isComplete,
    phraseLength,
  }
}

const toPlace = ({ id, fileId, kind }: FoundMessage, isPhrase: boolean): Place => ({
  id,
  fileId,
  kind,
  share: 1,
  isPhrase,
})
