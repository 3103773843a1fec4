import type { HandoffId } from '../../../shared/models/basics'
import { IS_WHOLE } from '../db/sessions'
import { findDocuments } from './documents'
import type { Match, Place, Search } from './match'
import { bestPlaces } from './places'
import { sampleMessages } from './samples'
import { filterParameters, HANDOFF_FILTER, SESSION_FILTER } from './scope'

/** A query of filters alone lists what passes them, newest first. */
export function latestMatches(search: Search): Match[] {
  const { mirror, filters, wanted } = search
  const wantsMessages = filters.messageKinds !== null
  const rows = mirror.all<{ kind: Match['kind']; id: string; atMs: number }>(
    `SELECT 'session' AS kind, sessionId AS id, endedMs AS atMs FROM sessions
       WHERE :wantsSessions AND ${IS_WHOLE} AND ${SESSION_FILTER}
     UNION ALL SELECT 'handoff', id, writtenMs FROM handoffs
       WHERE :wantsHandoffs AND state != 'earlier' AND ${HANDOFF_FILTER}
     ORDER BY atMs DESC LIMIT :wanted`,
    {
      ...filterParameters(filters),
      wantsSessions: Number(filters.wantsSessions && !wantsMessages),
      wantsHandoffs: Number(filters.wantsHandoffs),
      wanted,
    },
  )
  const matches = rows.map(({ kind, id, atMs }): Match =>
    kind === 'session'
      ? { kind, sessionId: id, places: [], count: null, atMs, missingWords: [] }
      : { kind, handoffId: id as HandoffId, atMs, missingWords: [] },
  )
  return wantsMessages
    ? [...matches, ...withMessages(search)].sort((a, b) => b.atMs - a.atMs)
    : matches
}

/** The sessions that have a message of a wanted kind. */
function withMessages(search: Search): Match[] {
  const { messages, isComplete } = sampleMessages(search, null)
  findDocuments(
    search,
    messages.map(({ fileId }) => fileId),
  )
  const sessions = new Map<string, { atMs: number; places: Place[] }>()
  for (const message of messages) {
    const document = search.documents.get(message.fileId)
    if (!document) continue
    const session = sessions.get(document.group) ?? { atMs: document.atMs, places: [] }
    session.places.push({ ...message, share: 1, isPhrase: false })
    sessions.set(document.group, session)
  }
  return [...sessions].map(([sessionId, { atMs, places: all }]) => {
    const places = bestPlaces(all)
    const count = isComplete ? places.length : null
    return { kind: 'session', sessionId, atMs, places, count, missingWords: [] }
  })
}
