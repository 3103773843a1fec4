import { z } from 'zod'
import { FoundInSession, SearchResult } from '../models/search'
import { type Calls, Nothing } from './call'

const Queries = z.array(z.string())

export const searchCalls = {
  /** Best first, one hit for each session or handoff. Any text is a valid query. */
  'search.query': {
    input: z.object({
      query: z.string(),
      limit: z.number().int().min(1).default(20),
      /** At most this many `otherMatches` for each session. */
      otherMatches: z.number().int().min(0).default(0),
    }),
    output: SearchResult,
  },
  /**
   * Every item of a session that holds the text, letter for letter but in any case, in reading
   * order. A subagent's items follow the call that started it.
   */
  'search.inSession': {
    input: z.object({
      id: z.string(),
      text: z.string(),
      /** Reads the text as `search.query` does, and lists the items that match it best, each counted once. */
      isQuery: z.boolean().default(false),
    }),
    output: FoundInSession,
  },
  /** The searches from which a result was opened, the latest first. Forgetting anything clears them. */
  'search.recent': { input: Nothing, output: Queries },
  /** A query that holds a secret is not kept. `found` is a result of it, whose secrets count too. */
  'search.remember': {
    input: z.object({
      query: z.string(),
      found: z.object({ kind: z.enum(['session', 'handoff']), id: z.string() }).nullable(),
    }),
    output: Queries,
  },
  'search.clearRecent': { input: Nothing, output: Queries },
} as const satisfies Calls
