import { clearRecentSearches, recentSearches, rememberSearch } from '../overview/recent-searches'
import { searchHits } from '../overview/search-hits'
import { findInSession } from '../sessions/find'
import type { SomeHandlers } from './handler'

export const handlers = {
  'search.query': searchHits,
  'search.inSession': findInSession,
  'search.recent': recentSearches,
  'search.remember': rememberSearch,
  'search.clearRecent': clearRecentSearches,
} satisfies SomeHandlers
