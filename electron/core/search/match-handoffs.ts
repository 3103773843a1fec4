import type { HandoffId } from '../../../shared/models/basics'
import type { Expressions, Match, Search } from './match'
import { filterParameters, HANDOFF_FILTER } from './scope'

const CURRENT_HANDOFF_WEIGHT = 3.5
const PAST_HANDOFF_WEIGHT = 2
/** Ranked besides those that fill the page. */
const NEWEST_HANDOFFS = 100

interface HandoffMatch {
  rowId: number
  id: HandoffId
  path: string
  state: string
  writtenMs: number
}

/** For each file, the newest version that matches. */
export function matchHandoffs(
  { mirror, filters, wanted }: Search,
  { match, sequence }: Expressions,
): Match[] {
  if (!filters.wantsHandoffs) return []
  const rows = mirror.all<HandoffMatch>(
    `SELECT handoffs.rowId, id, path, state, writtenMs, max((state != 'earlier') * 1e15 + seenMs)
     FROM handoffIndex CROSS JOIN handoffs ON handoffs.rowId = handoffIndex.rowid
     WHERE handoffIndex MATCH :match AND ${HANDOFF_FILTER}
     GROUP BY path ORDER BY writtenMs DESC LIMIT +:limit`,
    { ...filterParameters(filters), match, limit: wanted + NEWEST_HANDOFFS },
  )
  const sql = 'SELECT rowid FROM handoffIndex WHERE handoffIndex MATCH ?'
  const inSequence = new Set(
    sequence && rows.length > 0 ? mirror.column<number>(sql, sequence) : [],
  )
  return rows.map(({ rowId, id, path, state, writtenMs }) => ({
    kind: 'handoff',
    group: path,
    handoffId: id,
    atMs: writtenMs,
    count: null,
    weight: state === 'current' ? CURRENT_HANDOFF_WEIGHT : PAST_HANDOFF_WEIGHT,
    isInSequence: inSequence.has(rowId),
  }))
}
