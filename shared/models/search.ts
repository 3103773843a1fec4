import { z } from 'zod'
import { HandoffId, SessionId, Span, Time } from './basics'
import { Anchor } from './conversation'
import { HandoffSummary } from './handoff'
import { Session } from './session'

export const SEARCH_FILTERS = [
  'project',
  'session',
  'branch',
  'file',
  'kind',
  'before',
  'after',
] as const
export type SearchFilter = (typeof SEARCH_FILTERS)[number]

const place = {
  /** Plain text on one line, with secrets hidden. */
  snippet: z.string(),
  highlights: z.array(Span),
  /** Who said it or where it stands: "You", "Command output", "Next step". */
  foundIn: z.string(),
  at: Time.nullable(),
}

/** One message of a session. A title has no anchor. */
export const SessionMatch = z.object({ ...place, anchor: Anchor.nullable() })
export type SessionMatch = z.infer<typeof SessionMatch>

const hit = {
  project: z.string().nullable(),
  title: z.string().nullable(),
  /**
   * The items of a session's conversation, or the lines of a handoff, that hold every word. Null
   * if there is none such, or if the search stopped before counting them all.
   */
  matchCount: z.number().nullable(),
  /** Words of the query that others have, and this one lacks. */
  missingWords: z.array(z.string()),
}

export const SearchHit = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('session'),
    id: SessionId,
    ...hit,
    ...SessionMatch.shape,
    /** After the best match, which the hit itself describes. Best first. */
    otherMatches: z.array(SessionMatch),
    session: Session,
  }),
  z.object({
    kind: z.literal('handoff'),
    id: HandoffId,
    ...hit,
    ...place,
    line: z.number().nullable(),
    handoff: HandoffSummary,
  }),
])
export type SearchHit = z.infer<typeof SearchHit>

export const SearchResult = z.object({
  hits: z.array(SearchHit),
  /** A higher limit would find more. */
  hasMore: z.boolean(),
  /** What Baton made of the query, in sentences: corrections, and a date that it could not read. */
  notes: z.array(z.string()),
  /** Words that occur nowhere or look misspelled, each with the word searched instead, or null if it was left out. */
  corrections: z.array(z.object({ typed: z.string(), used: z.string().nullable() })),
})
export type SearchResult = z.infer<typeof SearchResult>

export const FoundInSession = z.object({
  /** The items of the conversation, each with its number of matches. A result counts for its call. */
  items: z.array(z.object({ anchor: Anchor, count: z.number() })),
  /** What to mark in them, spelled as it stands there. A phrase is one term. */
  terms: z.array(z.string()),
})
export type FoundInSession = z.infer<typeof FoundInSession>
