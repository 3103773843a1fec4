import { z } from 'zod'
import { SearchResult } from '../models/search'
import type { Calls } from './call'

export const searchCalls = {
  /** Best first, one hit for each session or handoff. Any text is a valid query. */
  'search.query': {
    input: z.object({ query: z.string(), limit: z.number().int().min(1).default(20) }),
    output: SearchResult,
  },
} as const satisfies Calls
