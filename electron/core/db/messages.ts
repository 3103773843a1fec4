import { setImmediate } from 'node:timers/promises'
import type { Mirror } from './open'

export type MessageKind =
  | 'prompt'
  | 'reply'
  | 'title'
  | 'plan'
  | 'thinking'
  | 'call'
  | 'result'
  | 'failure'
  | 'notice'
  | 'compaction'

export interface MessageRow {
  id: number
  fileId: number
  kind: MessageKind
  seq: number
  callSeq: number | null
  key: number | null
  atMs: number | null
  byteOffset: number
  byteLength: number
  part: number
  text: string | null
}

export interface NewMessage extends Omit<MessageRow, 'id' | 'fileId'> {
  /** Its own time, else the nearest known. */
  orderMs: number
  terms: string
}

/** Room for this many messages a second. More would lengthen every entry of the index. */
const IDS_PER_SECOND = 256

export const firstIdAt = (ms: number): number => Math.floor(ms / 1000) * IDS_PER_SECOND

/** Inserts in order of id, since FTS5 writes a new segment whenever an id falls. */
export function insertMessages(
  mirror: Mirror,
  messages: { fileId: number; message: NewMessage }[],
): void {
  messages
    .sort((a, b) => a.message.orderMs - b.message.orderMs)
    .reduce((lastId, { fileId, message }) => insertMessage(mirror, fileId, message, lastId), 0)
}

/** Returns its id: the first free one of its time that follows `lastId`. */
function insertMessage(
  mirror: Mirror,
  fileId: number,
  message: NewMessage,
  lastId: number,
): number {
  const { kind, seq, callSeq, key, atMs, byteOffset, byteLength, part, text, terms } = message
  const row = [fileId, kind, seq, callSeq, key, atMs, byteOffset, byteLength, part, text]
  const sql = 'INSERT OR IGNORE INTO messages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)'
  let id = Math.max(lastId + 1, firstIdAt(message.orderMs))
  for (let step = 1; mirror.run(sql, id, row).changes === 0; step *= 2) id += step
  if (terms === '') return id
  if (text === null) mirror.run('INSERT INTO toolIndex (rowid, text) VALUES (?, ?)', id, terms)
  else mirror.run('INSERT INTO proseIndex (rowid, text) VALUES (?, ?)', id, terms)
  return id
}

export function seqsByKey(mirror: Mirror, fileId: number): Map<number, number> {
  const rows = mirror.all<{ key: number; seq: number }>(
    'SELECT key, seq FROM messages WHERE fileId = ? AND key IS NOT NULL',
    fileId,
  )
  return new Map(rows.map(({ key, seq }) => [key, seq]))
}

export const messageById = (mirror: Mirror, id: number): MessageRow | undefined =>
  mirror.get('SELECT * FROM messages WHERE id = ?', id)

export const messageAt = (mirror: Mirror, fileId: number, seq: number): MessageRow | undefined =>
  mirror.get('SELECT * FROM messages WHERE fileId = ? AND seq = ?', fileId, seq)

export const resultOf = (mirror: Mirror, { fileId, seq }: MessageRow): MessageRow | undefined =>
  mirror.get('SELECT * FROM messages WHERE fileId = ? AND callSeq = ?', fileId, seq)

/** A result is shown with its call, and a title is no part of the conversation. */
const SHOWN = "FROM messages WHERE fileId = ? AND kind != 'title' AND callSeq IS NULL"

export function shownAfter(
  mirror: Mirror,
  fileId: number,
  seq: number,
  limit: number,
): MessageRow[] {
  return mirror.all(`SELECT * ${SHOWN} AND seq > ? ORDER BY seq LIMIT ?`, fileId, seq, limit)
}

export function shownBefore(
  mirror: Mirror,
  fileId: number,
  seq: number,
  limit: number,
): MessageRow[] {
  const sql = `SELECT * ${SHOWN} AND seq < ? ORDER BY seq DESC LIMIT ?`
  return mirror.all<MessageRow>(sql, fileId, seq, limit).reverse()
}

export function conversationProse(mirror: Mirror, fileId: number): MessageRow[] {
  const sql = "SELECT * FROM messages WHERE fileId = ? AND kind IN ('prompt', 'reply') ORDER BY seq"
  return mirror.all(sql, fileId)
}

export function countMessages(mirror: Mirror, fileId: number, kind: MessageKind): number {
  const sql = 'SELECT count(*) FROM messages WHERE fileId = ? AND kind = ?'
  return mirror.column<number>(sql, fileId, kind)[0] ?? 0
}

const PURGE_SLICE = 2000

/** In slices: one transaction for a large session would hold the write lock for seconds. */
export async function purgeRetired(mirror: Mirror, signal: AbortSignal): Promise<void> {
  const retired = (): number | undefined =>
    mirror.column<number>('SELECT id FROM files WHERE path IS NULL LIMIT 1')[0]
  while (retired() !== undefined) {
    signal.throwIfAborted()
    await mirror.write(() => {
      let left = PURGE_SLICE
      for (let fileId = retired(); fileId !== undefined && left > 0; fileId = retired()) {
        left -= purgeSome(mirror, fileId, left)
      }
    })
    await setImmediate()
  }
}

function purgeSome(mirror: Mirror, fileId: number, limit: number): number {
  const some = 'id IN (SELECT id FROM messages WHERE fileId = ? LIMIT ?)'
  const count = deleteMessagesWhere(mirror, some, fileId, limit)
  if (count < limit) mirror.run('DELETE FROM files WHERE id = ?', fileId)
  return count
}

export function deleteMessage(mirror: Mirror, fileId: number, seq: number): void {
  deleteMessagesWhere(mirror, 'fileId = ? AND seq = ?', fileId, seq)
}

function deleteMessagesWhere(mirror: Mirror, condition: string, ...values: number[]): number {
  const rows = mirror.all<{ id: number; isProse: number }>(
    `DELETE FROM messages WHERE ${condition} RETURNING id, text IS NOT NULL AS isProse`,
    ...values,
  )
  for (const { id, isProse } of rows.sort((a, b) => a.id - b.id)) {
    mirror.run(`DELETE FROM ${isProse ? 'proseIndex' : 'toolIndex'} WHERE rowid = ?`, id)
  }
  return rows.length
}

/** A file that a session read or edited, for the `file:` filter. */
export function saveTouchedFile(mirror: Mirror, fileId: number, path: string): void {
  mirror.run('INSERT OR IGNORE INTO touchedFiles VALUES (?, ?)', fileId, path.replaceAll('\\', '/'))
}
