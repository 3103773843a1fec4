import type { Anchor } from '../../../shared/models/conversation'
import type { SearchHit, SessionMatch } from '../../../shared/models/search'

/** A row of the results page: one match, or with none the way to all matches of its session. */
export interface ResultRow {
  hit: SearchHit
  match: SessionMatch | null
}

export function resultRows(hit: SearchHit, isOnlyHit: boolean): ResultRow[] {
  if (hit.kind === 'handoff') return [{ hit, match: { ...hit, anchor: null } }]
  const matches = [hit, ...hit.otherMatches]
  // One session's matches are read in order. Among many sessions, the best stands first.
  if (isOnlyHit) matches.sort((a, b) => (a.at ?? '').localeCompare(b.at ?? ''))
  const hasMore = !isOnlyHit && (hit.matchCount ?? 0) > matches.length
  return [...matches, ...(hasMore ? [null] : [])].map((match) => ({ hit, match }))
}

/** The row of what the detail pane shows: that very match, else its session's first. */
export function shownRow(
  rows: ResultRow[],
  id: string | null,
  at: Anchor | null,
): ResultRow | undefined {
  const own = rows.filter(({ hit }) => hit.id === id)
  const isAt = ({ match }: ResultRow): boolean =>
    match !== null && match.anchor?.seq === at?.seq && match.anchor?.subagent === at?.subagent
  return own.find(isAt) ?? own[0]
}
