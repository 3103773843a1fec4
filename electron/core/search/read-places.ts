// The index tells which messages hold every term. The rest takes a look at their text.
import { messageById } from '../db/messages'
import { passageDocument, passageProse } from '../db/passages'
import { densest, type Highlighter } from './highlight'
import type { Place, Search } from './match'
import { bestPlaceFirst, type Candidate, type Weighed } from './rank'

const READ_FULL_MATCHES = 4
const CLOSE_CHARS = 120

/** Finds how closely a session's messages hold the terms, and those that hold only some. */
export function readPlaces(
  search: Search,
  candidate: Candidate,
  terms: readonly Weighed[],
  highlighter: Highlighter,
): void {
  function measure(text: string): Pick<Place, 'share' | 'closeShare'> {
    const spans = highlighter.termsIn(text)
    const weigh = (word: number): number => terms[word]?.share ?? 0
    return {
      share: [...new Set(spans.map(({ word }) => word))].reduce(
        (sum, word) => sum + weigh(word),
        0,
      ),
      closeShare: densest(spans, CLOSE_CHARS, weigh)?.weight ?? 0,
    }
  }

  const best = candidate.places.sort(bestPlaceFirst).slice(0, READ_FULL_MATCHES)
  if (best[0]?.isPhrase) return
  let hasProse = false
  for (const place of best) {
    const text = messageById(search.mirror, place.id)?.text
    if (text) place.closeShare = measure(text).closeShare ?? 0
    hasProse ||= Boolean(text)
  }
  if (hasProse) return

  const files = new Set(candidate.documents.map(({ id }) => id))
  const places = sampledPlaces(files, terms)
  let left = search.filters.sessions.length > 0 ? Infinity : 1
  for (const passage of likeliestPassages(files, terms)) {
    const prose = passageProse(search.mirror, passage)
    for (const { id, kind, text } of prose) {
      const place = {
        id,
        kind,
        fileId: passageDocument(passage),
        isPhrase: false,
        ...measure(text),
      }
      if (place.share > 0) places.set(id, place)
    }
    if (prose.length > 0 && --left === 0) break
  }
  for (const place of candidate.places) places.set(place.id, place)
  candidate.places = [...places.values()]
}

/** By message. */
function sampledPlaces(files: Set<number>, terms: readonly Weighed[]): Map<number, Place> {
  const places = new Map<number, Place>()
  for (const { messages, share } of terms) {
    const own = messages.filter(({ fileId }) => files.has(fileId))
    for (const [id, message] of new Map(own.map((one) => [one.id, one])))
      places.set(id, { ...message, isPhrase: false, share: share + (places.get(id)?.share ?? 0) })
  }
  return places
}

/** Those that hold the most of the query first. */
function likeliestPassages(files: Set<number>, terms: readonly Weighed[]): number[] {
  const shares = new Map<number, number>()
  for (const { passages, share } of terms) {
    for (const passage of new Set(passages.filter((one) => files.has(passageDocument(one)))))
      shares.set(passage, share + (shares.get(passage) ?? 0))
  }
  return [...shares].sort((a, b) => b[1] - a[1]).map(([passage]) => passage)
}
