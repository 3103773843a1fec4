import { copiedSessions, copiesOfSession, removeCopies } from './copies'
import type { Archive } from './open'
import { isInSpans, promptPlaces } from './prompts'
import { forgetMarks } from './record-kinds'
import type { Owner } from './records'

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
    removeOwned(archive, 'sessionId', sessionId)
  }
  const spans = [...marks.values()]
  for (const prompt of promptPlaces(archive)) {
    const { id, cwd, sessionId } = prompt
    if (ids.has(sessionId) || isInSpans(prompt, spans) || (cwd !== '' && isExcluded(cwd)))
      archive.run('DELETE FROM prompts WHERE id = ?', id)
  }
  const projects = archive.column<string>(
    `SELECT project FROM versions WHERE project IS NOT NULL
     UNION SELECT project FROM records WHERE project IS NOT NULL`,
  )
  for (const project of projects.filter(isExcluded)) removeOwned(archive, 'project', project)
  return countChanges() !== before
}

function removeOwned(archive: Archive, column: keyof Owner, owner: string): void {
  for (const table of ['versions', 'records'])
    archive.run(`DELETE FROM ${table} WHERE ${column} = ?`, owner)
}
