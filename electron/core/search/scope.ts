import { firstIdAt } from '../db/messages'
import type { Mirror } from '../db/open'
import { asList } from '../system/database'
import type { Filters } from './filters'
import { EVERY_MESSAGE, type Search } from './match'

/** Whether any of the listed values passes a test, in which it is called `wanted.value`. */
const any = (list: string, test: string): string =>
  `(${list} = '[]' OR EXISTS (SELECT 1 FROM json_each(${list}) wanted WHERE ${test}))`

const contains = (text: string): string => `instr(lower(${text}), lower(wanted.value))`

/** Whole parts of the name only: `main` is not `maintenance`, but `tax` finds `fix/tax-rates`. */
function isBranch(branch: string): string {
  const parts = (name: string): string =>
    `'/' || replace(replace(lower(${name}), '-', '/'), '_', '/') || '/'`
  return `instr(${parts(branch)}, ${parts("trim(wanted.value, '/-_')")})`
}

const IN_PROJECT = any(':projects', 'wanted.value IN (project, worktree)')

export const HANDOFF_FILTER = `${IN_PROJECT}
  AND ${any(':branches', isBranch('branch'))}
  AND ${any(':files', `${contains('handoffs.text')} OR ${contains('handoffs.path')}`)}
  AND writtenMs >= :fromMs AND writtenMs < :toMs`

export const SESSION_FILTER = `${IN_PROJECT}
  AND ${any(':sessions', 'wanted.value = sessionId')}
  AND ${any(':branches', `EXISTS (SELECT 1 FROM json_each(facts, '$.branches') b WHERE ${isBranch('b.value')})`)}
  AND ${any(
    ':files',
    `EXISTS (SELECT 1 FROM files f JOIN touchedFiles t ON t.fileId = f.id
       WHERE f.sessionId = sessions.sessionId AND ${contains('t.path')})`,
  )}
  AND endedMs >= :fromMs AND coalesce(startedMs, endedMs) < :toMs`

export function filterParameters({
  projects,
  sessions,
  branches,
  files,
  fromMs,
  toMs,
}: Filters): object {
  return {
    sessions: asList(sessions),
    projects: asList(projects),
    branches: asList(branches),
    files: asList(files),
    fromMs,
    toMs,
  }
}

/** An id can lie a little after its time, where many messages share a second. */
const ID_DRIFT_MS = 3_600_000
const NEWEST_MESSAGES = 300
const MESSAGES_PER_HIT = 14

export function createSearch(mirror: Mirror, filters: Filters, wanted: number): Search {
  const search: Search = {
    mirror,
    filters,
    fileIds: filesInScope(mirror, filters),
    ids: { fromId: firstIdAt(filters.fromMs), toId: firstIdAt(filters.toMs + ID_DRIFT_MS) },
    wanted,
    depth: Math.max(NEWEST_MESSAGES, MESSAGES_PER_HIT * wanted),
    documents: new Map(),
  }
  if (filters.sessions.length === 0) return search
  return { ...withinSessions(search, filters.sessions), depth: EVERY_MESSAGE }
}

/** Bounded by ids too, so that an index is read only where the sessions lie. */
export function withinSessions(search: Search, sessionIds: string[]): Search {
  const files = search.mirror
    .all<{ id: number; startedMs: number | null; endedMs: number }>(
      'SELECT files.id, startedMs, endedMs FROM json_each(?) CROSS JOIN files ON sessionId = value',
      asList(sessionIds),
    )
    .filter(({ id }) => search.fileIds?.includes(id) ?? true)
  const fromId = firstIdAt(Math.min(...files.map(({ startedMs }) => startedMs ?? 0)))
  const toId = firstIdAt(Math.max(...files.map(({ endedMs }) => endedMs)) + ID_DRIFT_MS)
  return {
    ...search,
    fileIds: files.map(({ id }) => id),
    ids: { fromId: Math.max(fromId, search.ids.fromId), toId: Math.min(toId, search.ids.toId) },
  }
}

function filesInScope(mirror: Mirror, filters: Filters): number[] | null {
  const { projects, branches, files } = filters
  if (projects.length + branches.length + files.length === 0) return null
  return mirror.column(
    `SELECT id FROM files WHERE sessionId IN (SELECT sessionId FROM sessions WHERE ${SESSION_FILTER})`,
    filterParameters(filters),
  )
}
