// Which messages of a session match. The index tells which hold every term, and the rest takes reading.
import { messageById } from '../db/messages'
import { passageDocument, passageProse, passagesAmong } from '../db/passages'
import { densest, type Highlighter } from './highlight'
import type { Place, Search } from './match'
import type { Candidate, Weighed } from './rank'
import { isProse, MESSAGE_WEIGHTS } from './usage'

const READ_FULL_MATCHES = 3
const CLOSE_CHARS = 120
/** Where no message holds every term, those count that hold nearly as much as the best. */
const LEAST_SHARE_OF_BEST = 0.6

/** The query as typed first, then the most of it, then by who said it, then the newest. */
const bestPlaceFirst = (a: Place, b: Place): number =>
  Number(b.isPhrase) - Number(a.isPhrase) ||
  b.share + (b.closeShare ?? 0) - (a.share + (a.closeShare ?? 0)) ||
  MESSAGE_WEIGHTS[b.kind] - MESSAGE_WEIGHTS[a.kind] ||
  b.id - a.id

/** Best first, one for each item of the conversation. A title is none. */
export function bestPlaces(places: readonly Place[]): Place[] {
  const sorted = places.filter(({ kind }) => kind !== 'title').sort(bestPlaceFirst)
  const leastShare = LEAST_SHARE_OF_BEST * (sorted[0]?.share ?? 0)
  const items = new Map<string, Place>()
  for (const place of sorted) {
    if (place.share < leastShare) continue
    const item = `${place.fileId} ${place.seq}`
    if (!items.has(item)) items.set(item, place)
  }
  return [...items.values()]
}

export interface PlaceReader {
  /** Notes how closely the best of its full matches hold the terms. False if none of those is prose. */
  measure: (candidate: Candidate) => boolean
  partialPlaces: (candidate: Candidate) => Place[]
  /** `areFull`: they are the items that hold every term. */
  placesToShow: (candidate: Candidate) => { places: Place[]; areFull: boolean }
}

export function createPlaceReader(
  search: Search,
  terms: readonly Weighed[],
  highlighter: Highlighter,
): PlaceReader {
  function sharesIn(text: string): { share: number; closeShare: number } {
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

  const reader: PlaceReader = {
    measure({ places }) {
      const best = places.sort(bestPlaceFirst).slice(0, READ_FULL_MATCHES)
      if (best[0]?.isPhrase) return true
      const prose = best.filter(isProse)
      for (const place of prose)
        place.closeShare = sharesIn(messageById(search.mirror, place.id)?.text ?? '').closeShare
      return prose.length > 0
    },
    partialPlaces({ documents }) {
      const files = new Set(documents.map(({ id }) => id))
      const places = sampledPlaces(files, terms)
      for (const passage of likeliestPassages(files, terms)) {
        const prose = passageProse(search.mirror, passage)
        for (const { text, ...message } of prose) {
          const place = {
            ...message,
            fileId: passageDocument(passage),
            isPhrase: false,
            ...sharesIn(text),
          }
          if (place.share > 0) places.set(message.id, place)
        }
        if (prose.length > 0 && search.filters.sessions.length === 0) break
      }
      return [...places.values()]
    },
    placesToShow(candidate) {
      const { documents, partialPlaces } = candidate
      const full = bestPlaces(candidate.places)
      if (full.length === 0)
        return {
          places: bestPlaces(partialPlaces ?? reader.partialPlaces(candidate)),
          areFull: false,
        }
      // A long output holds any few words somewhere. Prose with most of them is then the better match.
      const areFull =
        terms.length === 1 ||
        full.some((place) => place.isPhrase || isProse(place)) ||
        !documents.some(({ id }) => terms.some(({ inProse }) => inProse.has(id)))
      return { places: areFull ? full : bestPlaces(full.concat(partialPlaces ?? [])), areFull }
    },
  }
  return reader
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
  const inOrder = [...files].sort((a, b) => a - b)
  for (const { passages, share } of terms) {
    const own = passages.flatMap((rows) => inOrder.flatMap((file) => passagesAmong(rows, file)))
    for (const passage of new Set(own)) shares.set(passage, share + (shares.get(passage) ?? 0))
  }
  return [...shares].sort((a, b) => b[1] - a[1]).map(([passage]) => passage)
}
