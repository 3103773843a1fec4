import { searchHits } from '../overview/search-hits'
import type { SomeHandlers } from './handler'

export const handlers = {
  'search.query': searchHits,
} satisfies SomeHandlers
