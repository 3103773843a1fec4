import { type DocumentId, passagesIn } from '../db/passages'
import { asList } from '../system/database'
import type { Document, Search } from './match'
import { filterParameters, HANDOFF_FILTER } from './scope'

const wordCount = `(SELECT total(wordCount) FROM passages WHERE ${passagesIn('value')})`

const FILES = `SELECT json_group_array(json_object('id', value, 'group', session.sessionId,
    'atMs', session.endedMs, 'wordCount', ${wordCount},
    'role', iif(files.isListed, 'session', files.role)))
  FROM json_each(?) CROSS JOIN files ON files.id = value
  CROSS JOIN files session INDEXED BY filesBySession
    ON session.sessionId = files.sessionId AND session.isListed
  -- A file that took over from others holds what still counts of them.
  WHERE files.isListed OR files.role != 'session' OR session.facts ->> '$.tookOverAtMs' IS NULL`

const HANDOFFS = `SELECT json_group_array(json_object('id', listed.value, 'group', handoffs.path,
    'atMs', writtenMs, 'wordCount', ${wordCount}, 'role', state, 'handoffId', handoffs.id))
  FROM json_each(:ids) listed CROSS JOIN handoffs ON handoffs.rowId = -listed.value
  WHERE ${HANDOFF_FILTER}`

/** Leaves out retired files, subagents whose session is not there, and handoffs that a filter stops. */
export function findDocuments(search: Search, ids: Iterable<DocumentId>): Document[] {
  const { mirror, filters, documents } = search
  const wanted = [...new Set(ids)]
  const unknown = wanted.filter((id) => !documents.has(id))
  const [files, handoffs] = [unknown.filter((id) => id > 0), unknown.filter((id) => id < 0)]
  for (const id of unknown) documents.set(id, null)
  const found = [
    files.length > 0 ? mirror.list<Document>(FILES, asList(files)) : [],
    handoffs.length > 0
      ? mirror.list<Document>(HANDOFFS, { ...filterParameters(filters), ids: asList(handoffs) })
      : [],
  ]
  for (const document of found.flat()) documents.set(document.id, document)
  return wanted.flatMap((id) => documents.get(id) ?? [])
}
