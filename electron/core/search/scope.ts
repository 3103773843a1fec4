import type { Mirror } from '../db/open'
import { asList } from '../system/database'
import type { Filters } from './filters'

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
  AND ${any(':branches', `EXISTS (SELECT 1 FROM json_each(facts, '$.branches') b WHERE ${isBranch('b.value')})`)}
  AND ${any(
    ':files',
    `EXISTS (SELECT 1 FROM files f JOIN touchedFiles t ON t.fileId = f.id
       WHERE f.sessionId = sessions.sessionId AND ${contains('t.path')})`,
  )}
  AND endedMs >= :fromMs AND coalesce(startedMs, endedMs) < :toMs`

export function filterParameters({ projects, branches, files, fromMs, toMs }: Filters): object {
  return {
    projects: asList(projects),
    branches: asList(branches),
    files: asList(files),
    fromMs,
    toMs,
  }
}

/** The transcripts of the sessions that pass the filters, or null if that is all of them. */
export function filesInScope(mirror: Mirror, filters: Filters): number[] | null {
  const { projects, branches, files } = filters
  if (projects.length + branches.length + files.length === 0) return null
  return mirror.column(
    `SELECT id FROM files WHERE sessionId IN (SELECT sessionId FROM sessions WHERE ${SESSION_FILTER})`,
    filterParameters(filters),
  )
}
