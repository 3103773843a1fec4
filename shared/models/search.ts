import { z } from 'zod'
import { HandoffId, SessionId, Span, Time } from './basics'
import { Anchor } from './conversation'
import { HandoffSummary } from './handoff'
import { Session } from './session'

export const SEARCH_FILTERS = ['project', 'branch', 'file', 'kind', 'before', 'after'] as const
export type SearchFilter = (typeof SEARCH_FILTERS)[number]

const match = {
  project: z.string().nullable(),
  title: z.string().nullable(),
  /** Plain text on one line, with secrets hidden. */
  snippet: z.string(),
  highlights: z.array(Span),
  /** Who said it or where it stands: "You", "Command output", "Next step". */
  foundIn: z.string(),
  /** Null when the search stopped before counting them all. */
  matchCount: z.number().nullable(),
  at: Time.nullable(),
}

export const SearchHit = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('session'),
    id: SessionId,
    ...match,
    anchor: Anchor.nullable(),
    session: Session,
  }),
  z.object({
    kind: z.literal('handoff'),
    id: HandoffId,
    ...match,
    line: z.number().nullable(),
    handoff: HandoffSummary,
  }),
])
export type SearchHit = z.infer<typeof SearchHit>

export const SearchResult = z.object({
  hits: z.array(SearchHit),
  /** A higher limit would find more. */
  hasMore: z.boolean(),
  /** What Baton made of an odd query, such as a date that it could not read. */
  notes: z.array(z.string()),
})
export type SearchResult = z.infer<typeof SearchResult>
