import { firstIdAt, type MessageKind } from '../db/messages'
import { asList } from '../system/database'
import type { Expressions, Match, Search } from './match'

type MessageIndex = 'proseIndex' | 'toolIndex'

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
const WEIGHT = `CASE kind ${Object.entries(WEIGHTS)
  .map(([kind, weight]) => `WHEN '${kind}' THEN ${weight}`)
  .join(' ')} END`

/** Ranking every match of a common word takes seconds, so only the newest are ranked. */
const NEWEST_MESSAGES = 400
/** An id can lie a little after its time, where many messages share a second. */
const ID_DRIFT_MS = 3_600_000

/** The best of one file's matches, within a stretch of the index. */
interface FileMatch {
  id: number
  kind: MessageKind
  atMs: number | null
  isInSequence: number
  rank: number
  count: number
  /** Null for a retired file, and for a subagent whose session is not there. */
  sessionId: string | null
  endedMs: number
  oldestId: number
}

/** Goes on past the newest matches until there are enough sessions, so one cannot fill the page. */
export function matchMessages(
  search: Search,
  index: MessageIndex,
  expressions: Expressions,
): Match[] {
  const { mirror, filters, fileIds, wanted } = search
  const { precondition } = expressions
  if (!filters.wantsSessions || fileIds?.length === 0) return []
  if (precondition && !mirror.get(`SELECT 1 FROM ${index} WHERE ${index} MATCH ?`, precondition))
    return []

  const bySession = new Map<string, FileMatch>()
  let toId = firstIdAt(filters.toMs + ID_DRIFT_MS)
  let isExhausted = false
  for (let limit = NEWEST_MESSAGES; !isExhausted && bySession.size < wanted; limit *= 2) {
    const files = newestByFile(search, index, expressions, toId, limit)
    isExhausted = files.reduce((sum, { count }) => sum + count, 0) < limit
    toId = (files[0]?.oldestId ?? 0) - 1
    for (const file of files) {
      if (file.sessionId === null) continue
      const known = bySession.get(file.sessionId)
      const best = known && known.rank >= file.rank ? known : file
      bySession.set(file.sessionId, { ...best, count: file.count + (known?.count ?? 0) })
    }
  }

  return [...bySession].map(([sessionId, { id, kind, atMs, endedMs, count, isInSequence }]) => ({
    kind: 'session',
    group: sessionId,
    sessionId,
    messageId: id,
    atMs: atMs ?? endedMs,
    weight: WEIGHTS[kind] + Math.min(1.2, 0.4 * Math.log2(count)),
    count: isExhausted ? count : null,
    isInSequence: isInSequence === 1,
  }))
}

/** Grouped in SQL, since handing each row over would cost more than finding it. */
function newestByFile(
  { mirror, filters, fileIds }: Search,
  index: MessageIndex,
  { match, sequence }: Expressions,
  toId: number,
  limit: number,
): FileMatch[] {
  const isInSequence =
    sequence === null
      ? '0'
      : `id IN (SELECT rowid FROM ${index} WHERE ${index} MATCH :sequence
           AND rowid BETWEEN (SELECT min(id) FROM newest) AND CAST(:toId AS INTEGER))`
  return mirror.all(
    `WITH newest AS MATERIALIZED (
       SELECT id, fileId, kind, atMs FROM ${index} CROSS JOIN messages ON id = ${index}.rowid
       WHERE ${index} MATCH :match
         AND ${index}.rowid BETWEEN CAST(:fromId AS INTEGER) AND CAST(:toId AS INTEGER)
         AND (atMs IS NULL OR (atMs >= :fromMs AND atMs < :toMs))
         AND (:fileIds IS NULL OR fileId IN (SELECT value FROM json_each(:fileIds)))
         AND (:kinds IS NULL OR kind IN (SELECT value FROM json_each(:kinds)))
       ORDER BY ${index}.rowid DESC LIMIT :limit),
     best AS (
       SELECT *, count(*) AS count, max((isInSequence * 10 + ${WEIGHT}) * 1e13 + id) AS rank
       FROM (SELECT *, ${isInSequence} AS isInSequence FROM newest) GROUP BY fileId)
     SELECT best.*, session.sessionId, session.endedMs, (SELECT min(id) FROM newest) AS oldestId
     FROM best LEFT JOIN files ON files.id = fileId
     LEFT JOIN files session INDEXED BY filesBySession ON session.sessionId = files.sessionId AND session.isListed`,
    {
      match,
      sequence,
      limit,
      fromId: firstIdAt(filters.fromMs),
      toId,
      fromMs: filters.fromMs,
      toMs: filters.toMs,
      fileIds: fileIds && asList(fileIds),
      kinds: filters.messageKinds && asList(filters.messageKinds),
    },
  )
}
