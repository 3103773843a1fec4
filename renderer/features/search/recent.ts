import type { SearchHit } from '../../../shared/models/search'
import { call } from '../../api/bridge'
import { setAnswer } from '../../api/use-query'
import { attempt } from '../../domain/attempt'

const show = (queries: string[]): void => setAnswer('search.recent', {}, queries)

/** `hit` is the result that was opened, or else the best. */
export function rememberSearch(query: string, hit: SearchHit | undefined): void {
  const found = hit ? { kind: hit.kind, id: hit.id } : null
  attempt(() => call('search.remember', { query, found }).then(show))
}

export const clearRecentSearches = (): Promise<void> => call('search.clearRecent', {}).then(show)
