import { searchHits } from '../overview/search-hits'
import { findInSession } from '../search/in-session'
import type { SomeHandlers } from './handler'

export const handlers = {
  'search.query': searchHits,
  'search.inSession': findInSession,
} satisfies SomeHandlers
