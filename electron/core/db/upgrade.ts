import { emptyFacts } from '../transcripts/facts'
import { OUTDATED } from './files'
import type { Mirror } from './open'
import { OWE_PASSAGES, PASSAGE_SCHEMA } from './passages'
import { MERGE_LESS_OFTEN, MIRROR_VERSION, SECRETS_INDEX, TASKS_SCHEMA } from './schema'
import { SEED_WORK_MARKS, WORK_SCHEMA } from './work-marks'

/** The first format that was released. Its tables are unchanged, and others were added. */
export const OLDEST_UPGRADED_VERSION = 3

/**
 * Has every transcript, handoff file and repository read again by the next refresh. Until then each session
 * stays as it was, and one of which nothing else is left stays so for good, with defaults for the newer facts.
 */
export function upgradeMirror(mirror: Mirror): void {
  const defaults = emptyFacts()
  const withDefaults = (stored: string): string => {
    const facts = { ...defaults, ...(JSON.parse(stored) as Partial<typeof defaults>) }
    const formerCount = { promptCount: facts.promptCount, untilMs: facts.endedAtMs ?? 0 }
    return JSON.stringify({ ...facts, formerCount, turn: { ...defaults.turn, ...facts.turn } })
  }
  const files = mirror.all<{ id: number; facts: string }>(
    'SELECT id, facts FROM files WHERE path IS NOT NULL',
  )
  // No file has this checksum, so none counts as merely appended to.
  const sql = 'UPDATE files SET stamp = ?, tailCrc = -1, facts = ? WHERE id = ?'
  for (const { id, facts } of files) mirror.run(sql, OUTDATED, withDefaults(facts), id)
  mirror.exec(`${WORK_SCHEMA} ${SEED_WORK_MARKS}`)
  mirror.exec(`${PASSAGE_SCHEMA} ${OWE_PASSAGES}`)
  mirror.run('UPDATE handoffFiles SET stamp = ?', OUTDATED)
  mirror.run('UPDATE repositories SET stamp = ?', OUTDATED)
  mirror.exec(`DROP INDEX IF EXISTS filesWithSecrets; ${SECRETS_INDEX}`)
  mirror.exec(`${TASKS_SCHEMA}; ${MERGE_LESS_OFTEN}`)
  mirror.exec(`DELETE FROM openings; PRAGMA user_version = ${MIRROR_VERSION}`)
}
