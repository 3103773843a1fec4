// One order for sessions and handoffs: by the words of the whole, and by its best message.
import { DAY_MS } from '../../../shared/time'
import type { DocumentId } from '../db/passages'
import { findDocuments } from './documents'
import type { Document, Place, Search } from './match'
import { Tally } from './tally'
import type { Together } from './together'
import { isProse, keepHigher, type Usage, weigh } from './usage'

/** A term with its part of the query. The parts add up to 1. */
export type Weighed = Usage & { share: number }

/** A session with its subagents, or one version of a handoff. */
export interface Candidate {
  documents: [Document, ...Document[]]
  /** The terms that it is known to hold. */
  held: Set<Weighed>
  /** By its words alone, from 0 to 1. */
  relevance: number
  /** The messages that hold every term. */
  places: Place[]
  /** Those that hold some. Null until the session is read. */
  partialPlaces: Place[] | null
}

/** Ranked in full besides those that hold every term in one message, or half if those fill the page. */
const POOL_DOCUMENTS = 80
/** A message with every term shows that each is used, but not whether as a whole word. */
const LEAST_USE = 0.3

// BM25's parameters: the uses at which a term has half its strength, and how length raises them.
const HALF_STRENGTH_USES = 7
const LENGTH_EFFECT = 0.75
const USUAL_WORD_COUNT = 1500
/** The most that tool text gives, and the least that prose does. */
const TOOL_STRENGTH = 0.2

// What adds to a relevance of at most 1.
const FOR_ONE_MESSAGE = 0.15
const FOR_CLOSE_WORDS = 0.15
/** By the number of words as typed. From four on, it decides. */
const FOR_PHRASE = [0, 0.05, 0.2, 0.5, 1]
/** What people paste is mostly a command or an error. */
const PASTED_FACTOR = 1.5
const FOR_RECENCY = 0.04
const HALF_LIFE_MS = 21 * DAY_MS

const ROLE_WEIGHTS: Record<Document['role'], number> = {
  current: 1.2,
  session: 1,
  deleted: 0.9,
  earlier: 0.9,
  subagent: 0.8,
}

/**
 * The rarer a term, the more it says. The root of BM25's measure is taken, since the rarest word of
 * a half-remembered query is often one that the session never used.
 */
export function weighTerms({ mirror }: Search, usages: Usage[], together: Together): Weighed[] {
  const [files = 0] = mirror.column<number>('SELECT count(*) FROM files')
  const rarities = usages.map(({ inProse, inTools, term, isComplete }) => {
    let count = inProse.ids.length
    for (const id of inTools.ids) if (!inProse.has(id)) count += 0.5
    // The newest messages are only a part of those that hold it.
    if (!isComplete && term.isRare) count *= 3
    count = Math.min(count, files)
    return Math.sqrt(Math.log(1 + (files - count + 1.5) / (count + 0.5)))
  })
  const [inProse, inTools] = [
    weigh(together.inProse, LEAST_USE),
    weigh(together.inTools, LEAST_USE),
  ]
  const total = rarities.reduce((sum, rarity) => sum + rarity, 0)
  return usages.map((usage, at) => {
    keepHigher(usage.inProse, inProse)
    keepHigher(usage.inTools, inTools)
    return { ...usage, share: (rarities[at] ?? 0) / total }
  })
}

/** From 0 to 1. Each further use adds less, and less in a long text. Any prose beats tool text. */
function strength({ inProse, inTools }: Usage, id: DocumentId, wordCount: number): number {
  const uses = inProse.get(id)
  if (uses === 0) {
    const inTool = inTools.get(id)
    return inTool && TOOL_STRENGTH * (0.5 + (0.5 * inTool) / (inTool + 1))
  }
  const halfAt =
    HALF_STRENGTH_USES * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * wordCount) / USUAL_WORD_COUNT)
  return TOOL_STRENGTH + ((1 - TOOL_STRENGTH) * uses) / (uses + halfAt)
}

export function findCandidates(search: Search, terms: Weighed[], together: Together): Candidate[] {
  const places = together.inProse.concat(together.inTools)
  const ids = new Set([...places.map(({ fileId }) => fileId), ...together.handoffs.keys()])
  const likelihoods = estimate(terms)
  const groups = new Set<string>()
  const pool = together.unfinished.length > 0 ? POOL_DOCUMENTS / 2 : POOL_DOCUMENTS
  // Subagents and versions can be many for one hit.
  for (
    let from = 0;
    from < likelihoods.ids.length && (from === 0 || groups.size < search.wanted);
  ) {
    const to = from + Math.max(pool, from)
    const some = likelihoods.highest(to).slice(from)
    from = to
    for (const { id, group } of findDocuments(search, some)) {
      ids.add(id)
      groups.add(group)
    }
  }

  const candidates = new Map<string | number, Candidate>()
  const byDocument = new Map<DocumentId, Candidate>()
  for (const document of findDocuments(search, ids)) {
    const key = document.id < 0 ? document.id : document.group
    const known = candidates.get(key)
    const candidate = known ?? {
      documents: [document],
      held: new Set(),
      relevance: 0,
      places: [],
      partialPlaces: null,
    }
    known?.documents.push(document)
    candidates.set(key, candidate)
    byDocument.set(document.id, candidate)
  }
  for (const place of places) byDocument.get(place.fileId)?.places.push(place)
  for (const candidate of candidates.values()) {
    for (const term of terms) {
      let best = 0
      for (const { id, role, wordCount } of candidate.documents)
        best = Math.max(best, ROLE_WEIGHTS[role] * strength(term, id, wordCount))
      if (best > 0) candidate.held.add(term)
      candidate.relevance += term.share * best
    }
  }
  return [...candidates.values()]
}

/** Before their lengths are known. One that has a quoted term comes before any that has not. */
function estimate(terms: Weighed[]): Tally {
  const scores = new Tally()
  for (const term of terms) {
    const { inProse, inTools, share } = term
    const forQuotes = Number(term.term.isRequired)
    for (const id of inProse.ids.concat(inTools.ids.filter((one) => !inProse.has(one))))
      scores.add(id, share * strength(term, id, USUAL_WORD_COUNT) + forQuotes)
  }
  return scores
}

export const heldShare = ({ held }: Candidate): number =>
  [...held].reduce((sum, { share }) => sum + share, 0)

export function score(candidate: Candidate, together: Together, nowMs: number): number {
  const [{ id, atMs }] = candidate.documents
  const forPhrase = FOR_PHRASE[Math.min(together.phraseLength, FOR_PHRASE.length - 1)] ?? 0
  function forPlace({
    kind,
    share,
    closeShare = 0,
    isPhrase,
  }: Omit<Place, 'id' | 'fileId' | 'seq'>): number {
    const forMessage = FOR_ONE_MESSAGE * share ** 2 * (isProse({ kind }) ? 1 : 0.5)
    if (!isPhrase) return forMessage + FOR_CLOSE_WORDS * closeShare ** 2
    const isPasted = together.phraseLength > 1 && (kind === 'call' || kind === 'failure')
    return forMessage + FOR_CLOSE_WORDS + forPhrase * (isPasted ? PASTED_FACTOR : 1)
  }
  const asOneMessage = {
    kind: 'plan',
    share: heldShare(candidate),
    isPhrase: together.handoffs.get(id) === true,
  } as const
  let best = id < 0 ? forPlace(asOneMessage) : 0
  for (const place of candidate.places) best = Math.max(best, forPlace(place))
  for (const place of candidate.partialPlaces ?? []) best = Math.max(best, forPlace(place))
  const recency = 0.5 ** (Math.max(0, nowMs - atMs) / HALF_LIFE_MS)
  return candidate.relevance + best + FOR_RECENCY * recency
}
