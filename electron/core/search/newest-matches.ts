import { firstIdAt, type MessageKind } from '../db/messages'
import type { Mirror } from '../db/open'
import { asList } from '../system/database'
import type { Search } from './match'

export type MessageIndex = 'proseIndex' | 'toolIndex'

export interface MessageMatch {
  id: number
  kind: MessageKind
  /** Its own time, else the end of its session. */
  atMs: number
  /** Null for a retired file, and for a subagent whose session is not there. */
  sessionId: string | null
}

type Row = [id: number, fileId: number, kind: MessageKind, atMs: number | null]
type Owner = [fileId: number, sessionId: string, endedMs: number]

/** An id can lie a little after its time, where many messages share a second. */
const ID_DRIFT_MS = 3_600_000

/** Up to `limit` messages that match and pass the filters, from `toId` down. */
export function newestMatches(
  { mirror, filters, fileIds }: Search,
  index: MessageIndex,
  expression: string,
  limit: number,
  toId: number = firstIdAt(filters.toMs + ID_DRIFT_MS),
): MessageMatch[] {
  const rows = mirror.list<Row>(
    `SELECT json_group_array(json_array(id, fileId, kind, atMs)) FROM (
       SELECT id, fileId, kind, atMs FROM ${index} CROSS JOIN messages ON id = ${index}.rowid
       WHERE ${index} MATCH :expression
         AND ${index}.rowid BETWEEN CAST(:fromId AS INTEGER) AND CAST(:toId AS INTEGER)
         AND (atMs IS NULL OR (atMs >= :fromMs AND atMs < :toMs))
         AND (:fileIds IS NULL OR fileId IN (SELECT value FROM json_each(:fileIds)))
         AND (:kinds IS NULL OR kind IN (SELECT value FROM json_each(:kinds)))
       ORDER BY ${index}.rowid DESC LIMIT +:limit)`,
    {
      expression,
      limit,
      fromId: firstIdAt(filters.fromMs),
      toId,
      fromMs: filters.fromMs,
      toMs: filters.toMs,
      fileIds: fileIds && asList(fileIds),
      kinds: filters.messageKinds && asList(filters.messageKinds),
    },
  )
  if (rows.length === 0) return []
  const owners = ownersOf(mirror, new Set(rows.map((row) => row[1])))
  return rows.map(([id, fileId, kind, atMs]) => {
    const owner = owners.get(fileId)
    return { id, kind, atMs: atMs ?? owner?.[2] ?? 0, sessionId: owner?.[1] ?? null }
  })
}

function ownersOf(mirror: Mirror, fileIds: Set<number>): Map<number, Owner> {
  const owners = mirror.list<Owner>(
    `SELECT json_group_array(json_array(files.id, session.sessionId, session.endedMs))
     FROM json_each(?) CROSS JOIN files ON files.id = value
     CROSS JOIN files session INDEXED BY filesBySession
       ON session.sessionId = files.sessionId AND session.isListed
     -- A file that took over from others holds what still counts of them.
     WHERE files.isListed OR files.role != 'session' OR session.facts ->> '$.tookOverAtMs' IS NULL`,
    asList(fileIds),
  )
  return new Map(owners.map((owner) => [owner[0], owner]))
}
