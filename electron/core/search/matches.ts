import type { HandoffId } from '../../../shared/models/basics'
import { firstIdAt, type MessageKind } from '../db/messages'
import type { Mirror } from '../db/open'
import { asList } from '../system/database'
import type { Filters } from './filters'
import { filterParameters, HANDOFF_FILTER } from './scope'

export type MessageIndex = 'proseIndex' | 'toolIndex'

/** The best place in one session, or the best version of one handoff. */
export type Match = {
  /** One match is kept for each. */
  group: string
  atMs: number
  weight: number
  /** Null when the search stopped before counting them all. */
  count: number | null
  /** The words stand next to each other, as typed. */
  isInSequence: boolean
} & (
  | { kind: 'session'; sessionId: string; messageId: number | null }
  | { kind: 'handoff'; handoffId: HandoffId }
)

export interface Search {
  mirror: Mirror
  filters: Filters
  fileIds: number[] | null
  /** How many sessions to find before stopping. */
  wanted: number
}

export interface Expressions {
  match: string
  /** Null for a single word. */
  sequence: string | null
}

const WEIGHTS: Record<MessageKind, number> = {
  title: 2.6,
  prompt: 2.5,
  plan: 2,
  reply: 1.5,
  call: 1.5,
  failure: 1.2,
  thinking: 1,
  result: 0.5,
  notice: 0.5,
  compaction: 0,
}
const CURRENT_HANDOFF_WEIGHT = 3.5
const PAST_HANDOFF_WEIGHT = 2

/** Ranking every match of a common word takes seconds, so only the newest are ranked. */
const NEWEST_MESSAGES = 400
/** An id can lie a little after its time, where many messages share a second. */
const ID_DRIFT_MS = 3_600_000

interface MessageMatch {
  id: number
  fileId: number
  kind: MessageKind
  atMs: number | null
}

/** Goes on past the newest matches until there are enough sessions, so one cannot fill the page. */
export function matchMessages(
  search: Search,
  index: MessageIndex,
  { match, sequence }: Expressions,
): Match[] {
  const { mirror, filters, fileIds } = search
  if (!filters.wantsSessions || fileIds?.length === 0) return []
  const toId = firstIdAt(filters.toMs + ID_DRIFT_MS)
  const rows = mirror.each<MessageMatch>(
    `SELECT id, fileId, kind, atMs FROM ${index} CROSS JOIN messages ON id = ${index}.rowid
     WHERE ${index} MATCH :match
       AND ${index}.rowid BETWEEN CAST(:fromId AS INTEGER) AND CAST(:toId AS INTEGER)
       AND (atMs IS NULL OR (atMs >= :fromMs AND atMs < :toMs))
       AND (:fileIds IS NULL OR fileId IN (SELECT value FROM json_each(:fileIds)))
       AND (:kinds IS NULL OR kind IN (SELECT value FROM json_each(:kinds)))
     ORDER BY ${index}.rowid DESC`,
    {
      match,
      toId,
      fromMs: filters.fromMs,
      toMs: filters.toMs,
      fromId: firstIdAt(filters.fromMs),
      fileIds: fileIds && asList(fileIds),
      kinds: filters.messageKinds && asList(filters.messageKinds),
    },
  )

  const sessionOf = sessionLookup(mirror)
  const bySession = new Map<ListedSession, MessageMatch[]>()
  let seen = 0
  let stoppedAtId = 0
  for (const row of rows) {
    const session = sessionOf(row.fileId)
    if (!session) continue
    const messages = bySession.get(session) ?? []
    if (messages.push(row) === 1) bySession.set(session, messages)
    if (++seen < NEWEST_MESSAGES || bySession.size < search.wanted) continue
    stoppedAtId = row.id
    break
  }

  const inSequence = idsMatching(mirror, index, seen === 0 ? null : sequence, stoppedAtId)
  const rank = ({ id, kind }: MessageMatch): number => WEIGHTS[kind] + (inSequence.has(id) ? 10 : 0)
  return [...bySession].map(([{ sessionId, endedMs }, messages]) => {
    const best = messages.reduce((a, b) => (rank(b) > rank(a) ? b : a))
    return {
      kind: 'session',
      group: sessionId,
      sessionId,
      messageId: best.id,
      atMs: best.atMs ?? endedMs,
      weight: WEIGHTS[best.kind] + Math.min(1.2, 0.4 * Math.log2(messages.length)),
      count: stoppedAtId === 0 ? messages.length : null,
      isInSequence: inSequence.has(best.id),
    }
  })
}

interface ListedSession {
  sessionId: string
  endedMs: number
}

/** Null for a retired file, and for a subagent whose session is not there. */
function sessionLookup(mirror: Mirror): (fileId: number) => ListedSession | null {
  const byFile = new Map<number, ListedSession | null>()
  const byId = new Map<string, ListedSession>()
  return (fileId) => {
    const known = byFile.get(fileId)
    if (known !== undefined) return known
    const row = mirror.get<ListedSession>(
      `SELECT s.sessionId, s.endedMs FROM files f JOIN files s USING (sessionId)
       WHERE f.id = ? AND s.isListed`,
      fileId,
    )
    if (row && !byId.has(row.sessionId)) byId.set(row.sessionId, row)
    const session = (row && byId.get(row.sessionId)) ?? null
    byFile.set(fileId, session)
    return session
  }
}

function idsMatching(
  mirror: Mirror,
  index: string,
  match: string | null,
  fromId: number,
): Set<number> {
  if (match === null) return new Set()
  const sql = `SELECT rowid FROM ${index} WHERE ${index} MATCH ? AND rowid >= CAST(? AS INTEGER)`
  return new Set(mirror.column<number>(sql, match, fromId))
}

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
     GROUP BY path ORDER BY writtenMs DESC LIMIT :limit`,
    { ...filterParameters(filters), match, limit: wanted + NEWEST_MESSAGES },
  )
  const inSequence = idsMatching(mirror, 'handoffIndex', rows.length === 0 ? null : sequence, 0)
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
