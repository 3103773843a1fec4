// Looking at every match of a common word takes seconds, so the newest stand for all.
import type { MessageKind } from '../db/messages'
import type { DocumentId } from '../db/passages'
import { asList } from '../system/database'
import { findDocuments } from './documents'
import { EVERY_MESSAGE, type FoundMessage, type Search } from './match'

export type MessageIndex = 'proseIndex' | 'toolIndex'

export interface Sample {
  /** Newest first. */
  messages: FoundMessage[]
  isComplete: boolean
}

export const NO_MESSAGES: Sample = { messages: [], isComplete: true }

const PASSES_FILTERS = `(atMs IS NULL OR (atMs >= :fromMs AND atMs < :toMs))
  AND (:fileIds IS NULL OR fileId IN (SELECT value FROM json_each(:fileIds)))
  AND (:kinds IS NULL OR kind IN (SELECT value FROM json_each(:kinds)))`
const IN_RANGE = 'BETWEEN CAST(:fromId AS INTEGER) AND CAST(:toId AS INTEGER)'

const isEmpty = ({ filters, fileIds }: Search): boolean =>
  !filters.wantsSessions || fileIds?.length === 0

const scopeParameters = ({ filters, fileIds, ids }: Search): object => ({
  ...ids,
  fromMs: filters.fromMs,
  toMs: filters.toMs,
  fileIds: fileIds && asList(fileIds),
  kinds: filters.messageKinds && asList(filters.messageKinds),
})

/**
 * Whether a message that passes the filters matches. From old to new, FTS5 jumps to the range. The
 * other way it reads its way there, which takes a hundred times as long for an old session.
 */
export function hasMatch(search: Search, index: MessageIndex, expression: string): boolean {
  if (isEmpty(search)) return false
  const sql = `SELECT 1 FROM ${index} CROSS JOIN messages ON id = ${index}.rowid
    WHERE ${index} MATCH :expression AND ${index}.rowid ${IN_RANGE} AND ${PASSES_FILTERS} LIMIT 1`
  return search.mirror.get(sql, { ...scopeParameters(search), expression }) !== undefined
}

/**
 * The newest messages that pass the filters, and match if an index is named. Goes on until it has
 * enough sessions, so that a long one cannot fill the page.
 */
export function sampleMessages(
  search: Search,
  match: { index: MessageIndex; expression: string } | null,
): Sample {
  const { mirror, ids } = search
  if (isEmpty(search)) return NO_MESSAGES
  const [rows, id] = match
    ? [
        `${match.index} CROSS JOIN messages ON id = ${match.index}.rowid
           WHERE ${match.index} MATCH :expression AND`,
        `${match.index}.rowid`,
      ]
    : ['messages WHERE', 'id']
  // Where all are wanted, it can go from old to new, as `hasMatch` does.
  const takesAll = search.depth === EVERY_MESSAGE
  const sql = `SELECT json_group_array(json_array(id, fileId, kind, seq)) FROM (
    SELECT id, fileId, kind, coalesce(callSeq, seq) AS seq FROM ${rows} ${id} ${IN_RANGE} AND ${PASSES_FILTERS}
    ORDER BY ${id} ${takesAll ? 'ASC' : 'DESC'} LIMIT +:limit)`

  const messages: FoundMessage[] = []
  for (let limit = search.depth; ;) {
    const more = mirror.list<[number, number, MessageKind, number]>(sql, {
      ...scopeParameters(search),
      expression: match?.expression,
      limit,
      toId: (messages.at(-1)?.id ?? ids.toId + 1) - 1,
    })
    for (const [messageId, fileId, kind, seq] of takesAll ? more.toReversed() : more)
      messages.push({ id: messageId, fileId, kind, seq })
    if (more.length < limit) return { messages, isComplete: true }
    const documents = findDocuments(
      search,
      messages.map(({ fileId }) => fileId),
    )
    const sessions = new Set(documents.map(({ group }) => group)).size
    if (sessions >= search.wanted) return { messages, isComplete: false }
    // At the rate so far, but a few long sessions must not make it read everything.
    limit = Math.ceil(
      messages.length * Math.min(2, (search.wanted + 2 - sessions) / (sessions + 1)),
    )
  }
}

/**
 * The ids from `fromId` on that match. FTS5 looks for a next match past any bound, so this runs from
 * old to new: it then has only the newest part of the index to read.
 */
export function matchesSince(
  { mirror, ids: { toId } }: Search,
  index: MessageIndex,
  expression: string,
  fromId: number,
  limit = -1,
): Set<number> {
  const sql = `SELECT json_group_array(id) FROM (SELECT rowid AS id FROM ${index}
    WHERE ${index} MATCH :expression AND rowid ${IN_RANGE} LIMIT +:limit)`
  return new Set(mirror.list<number>(sql, { expression, fromId, toId, limit }))
}

export function matchingHandoffs({ mirror, filters }: Search, expression: string): DocumentId[] {
  const sql = 'SELECT json_group_array(-rowid) FROM handoffIndex WHERE handoffIndex MATCH ?'
  return filters.wantsHandoffs ? mirror.list(sql, expression) : []
}

/** Whether more than `count` rows match, whatever the filters. */
export function occursIn(
  { mirror }: Search,
  index: MessageIndex | 'handoffIndex' | 'passageIndex',
  expression: string,
  count = 0,
): boolean {
  const sql = `SELECT 1 FROM ${index} WHERE ${index} MATCH ? LIMIT 1 OFFSET +?`
  return mirror.get(sql, expression, count) !== undefined
}
