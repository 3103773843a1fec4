import type { ReactNode } from 'react'
import { formatCount } from '../../../shared/format/amount'
import type { SearchResult } from '../../../shared/models/search'
import type { Query } from '../../api/use-query'
import { useProgress } from '../../domain/status'
import { Failed, Loading } from '../../ui/states'

interface RemarksProps {
  query: string
  /** Of the rows below. */
  count: number
  search: Query<SearchResult>
}

/** Above a list of results: what was made of the query, or why the list is empty. */
export function Remarks({ query, count, search }: RemarksProps): ReactNode {
  const isIndexing = useProgress()?.stage === 'indexing'
  const notes = [
    ...(search.data?.notes ?? []),
    ...(search.data && isIndexing ? ['Still indexing, so older sessions may be missing.'] : []),
  ]
  return (
    <div role="status" className="search-remarks">
      {search.error && <Failed error={search.error} retry={search.retry} />}
      {notes.map((note) => (
        <p key={note} className="detail warn">
          {note}
        </p>
      ))}
      {count > 0 ? (
        <span className="unseen">{formatCount(count, 'result')}</span>
      ) : search.isLoading ? (
        <Loading>Searching…</Loading>
      ) : (
        !search.error && query !== '' && <p className="no-match dim">No match for “{query}”</p>
      )}
    </div>
  )
}
