import { copiedSessions, copiesOfSession, removeCopies } from './copies'
import { ranAt } from './forget-marks'
import type { Archive } from './open'
import { hasNoSession, promptPlaces, removePrompt } from './prompts'
import { forgetMarks } from './record-kinds'
import { removeRecordsOf } from './records'
import { removeVersionsOfProject, removeVersionsOfSession } from './versions'

export interface Exclusions {
  isExcluded: (folder: string) => boolean
  /** Sessions that are known to be of an excluded project. */
  sessionIds: readonly string[]
}

/**
 * Removes all of every session with a forget mark, and of every excluded project. It deletes files, which
 * no rollback brings back, so the marks must be committed before. True if anything was there.
 */
export function purgeArchive(archive: Archive, { isExcluded, sessionIds }: Exclusions): boolean {
  const countChanges = (): unknown => archive.column('SELECT total_changes()')[0]
  const before = countChanges()
  const marks = forgetMarks.all(archive)
  const excluded = copiedSessions(archive).filter(({ cwd }) => cwd !== null && isExcluded(cwd))
  const ids = new Set([
    ...marks.keys(),
    ...sessionIds,
    ...excluded.map(({ sessionId }) => sessionId),
  ])
  for (const sessionId of ids) {
    removeCopies(archive, copiesOfSession(archive, sessionId))
    removeVersionsOfSession(archive, sessionId)
    removeRecordsOf(archive, { sessionId })
  }
  const spans = [...marks.values()]
  for (const prompt of promptPlaces(archive)) {
    const { id, cwd, sessionId } = prompt
    const isInSpan = hasNoSession(sessionId) && spans.some((span) => ranAt(span, prompt))
    if (ids.has(sessionId) || isInSpan || (cwd !== '' && isExcluded(cwd))) removePrompt(archive, id)
  }
  const projects = archive.column<string>(
    `SELECT project FROM versions WHERE project IS NOT NULL
     UNION SELECT project FROM records WHERE project IS NOT NULL`,
  )
  for (const project of projects.filter(isExcluded)) {
    removeVersionsOfProject(archive, project)
    removeRecordsOf(archive, { project })
  }
  return countChanges() !== before
}
