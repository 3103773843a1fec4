import { useEffect, useEffectEvent } from 'react'
import type { Input } from '../../../shared/contract'
import type { SearchResult } from '../../../shared/models/search'
import { call } from '../../api/bridge'
import { CONTENT, type Loader, type Query, useLoader } from '../../api/use-query'
import { useProgress } from '../../domain/status'

const SEARCH: Loader<Input<'search.query'>, SearchResult> = {
  name: 'search.query',
  subjects: CONTENT,
  load: (input) => call('search.query', input),
  // Results must not be reordered while the user picks one.
  holdsStill: ({ hits }) => hits.length > 0,
}

/** Asks again while nothing is found, and once when indexing ends. */
export function useSearch(input: Input<'search.query'> | null): Query<SearchResult> {
  const search = useLoader(SEARCH, input)
  const isIndexing = useProgress()?.stage === 'indexing'
  const askAgain = useEffectEvent(search.retry)
  useEffect(() => {
    if (isIndexing) return () => askAgain()
  }, [isIndexing])
  return search
}
