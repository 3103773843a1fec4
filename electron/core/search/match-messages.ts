import type { MessageKind } from '../db/messages'
import type { Expressions, Match, Search } from './match'
import { type MessageIndex, type MessageMatch, newestMatches } from './newest-matches'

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

/** Ranking every match of a common word takes seconds, so only the newest are ranked. */
const NEWEST_MESSAGES = 400
/** Each further stretch expands a prefix again, which costs more than reading on. */
const NEWEST_BY_PREFIX = 1000
const FEW_MESSAGES = 20

/** The best of one session's matches so far. */
interface Best {
  message: MessageMatch
  rank: number
  isInSequence: boolean
  count: number
}

/** Goes on past the newest matches until there are enough sessions, so one cannot fill the page. */
export function matchMessages(
  search: Search,
  index: MessageIndex,
  { match, sequence, preconditions = [] }: Expressions,
): Match[] {
  if (!search.filters.wantsSessions || search.fileIds?.length === 0) return []
  if (!preconditions.every((wider) => mayAddSessions(search, index, wider))) return []

  const bySession = new Map<string, Best>()
  let limit = match.includes('*') ? NEWEST_BY_PREFIX : NEWEST_MESSAGES
  let toId: number | undefined
  let isExhausted = false
  for (; !isExhausted && bySession.size < search.wanted; limit *= 2) {
    const messages = newestMatches(search, index, match, limit, toId)
    const inSequence = sequence === null ? null : matchesAmong(search, index, sequence, messages)
    for (const message of messages) note(bySession, message, inSequence?.has(message.id) ?? false)
    isExhausted = messages.length < limit
    toId = (messages.at(-1)?.id ?? 0) - 1
  }

  return [...bySession].map(([sessionId, { message, isInSequence, count }]) => ({
    kind: 'session',
    group: sessionId,
    sessionId,
    messageId: message.id,
    atMs: message.atMs,
    weight: WEIGHTS[message.kind] + Math.min(1.2, 0.4 * Math.log2(count)),
    count: isExhausted ? count : null,
    isInSequence,
  }))
}

/** Messages come newest first, so of equals the newest stays. */
function note(bySession: Map<string, Best>, message: MessageMatch, isInSequence: boolean): void {
  if (message.sessionId === null) return
  const known = bySession.get(message.sessionId)
  const rank = (isInSequence ? 10 : 0) + WEIGHTS[message.kind]
  if (known && known.rank >= rank) known.count++
  else {
    const count = (known?.count ?? 0) + 1
    bySession.set(message.sessionId, { message, rank, isInSequence, count })
  }
}

function mayAddSessions(search: Search, index: MessageIndex, wider: string): boolean {
  const messages = newestMatches(search, index, wider, FEW_MESSAGES)
  return (
    messages.length === FEW_MESSAGES ||
    messages.some(({ sessionId }) => sessionId !== null && !search.found.has(sessionId))
  )
}

function matchesAmong(
  { mirror }: Search,
  index: MessageIndex,
  expression: string,
  newestFirst: readonly MessageMatch[],
): Set<number> {
  const [newest, oldest] = [newestFirst[0], newestFirst.at(-1)]
  if (!newest || !oldest) return new Set()
  const sql = `SELECT rowid FROM ${index} WHERE ${index} MATCH ?
    AND rowid BETWEEN CAST(? AS INTEGER) AND CAST(? AS INTEGER)`
  return new Set(mirror.column<number>(sql, expression, oldest.id, newest.id))
}
