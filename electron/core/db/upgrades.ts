import { chooseListedFile } from './files'
import { settleStates } from './handoffs'
import type { Mirror } from './open'

/**
 * By the version that each starts from. Building the mirror again would take minutes, and would lose
 * the sessions that were deleted before they were copied.
 */
export const UPGRADES: Readonly<Record<number, (mirror: Mirror) => void>> = {
  2(mirror) {
    mirror.exec(`
      DROP INDEX sessionsByFolder;
      CREATE INDEX sessionsByFolder ON files (cwd, endedMs, source, role, sessionId, isListed) WHERE isListed;
      CREATE INDEX fileStamps ON files (path, stamp, source, size, sessionId);
      -- So that each history is searched again, now for more handoffs.
      UPDATE repositories SET stamp = ''`)

    const spawned = "FROM files WHERE facts ->> '$.origin.by' = 'agent'"
    // The next refresh finds the project of each folder.
    mirror.exec(`INSERT OR IGNORE INTO folders SELECT cwd, cwd, cwd ${spawned}`)
    for (const id of mirror.column<string>(`SELECT DISTINCT sessionId ${spawned}`))
      chooseListedFile(mirror, id)

    for (const path of mirror.column<string>("SELECT path FROM handoffs WHERE state = 'deleted'"))
      settleStates(mirror, path)
  },
}
