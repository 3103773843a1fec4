import type { VersionOrigin } from '../../../shared/models/handoff'
import type { Archive } from './open'
import { withdrawnHandoffs } from './record-kinds'

/** One content of a handoff file. */
export interface Version {
  id: string
  path: string
  project: string | null
  worktree: string | null
  origin: VersionOrigin
  /** The session that wrote it. */
  sessionId: string | null
  /** When the file got this content: its modification, commit or recorded write. */
  seenMs: number
  bytes: Buffer
}

export function keepVersion(archive: Archive, version: Version): void {
  archive.run(
    `INSERT INTO versions VALUES (:id, :path, :project, :worktree, :origin, :sessionId, :seenMs, :bytes)
     ON CONFLICT DO UPDATE SET seenMs = :seenMs, origin = :origin, project = :project,
       worktree = :worktree, bytes = :bytes, sessionId = coalesce(sessionId, :sessionId)`,
    version,
  )
}

export function keepWriter(archive: Archive, id: string, sessionId: string | null): void {
  archive.run('UPDATE versions SET sessionId = ? WHERE id = ?', sessionId, id)
}

export const keptWriters = (archive: Archive): { id: string; sessionId: string }[] =>
  archive.all('SELECT id, sessionId FROM versions WHERE sessionId IS NOT NULL')

export const keptVersionIds = (archive: Archive): string[] =>
  archive.column('SELECT id FROM versions')

/** An imported file is no copy, since it has no original. */
export const showableVersionIds = (archive: Archive, withCopies: boolean): string[] =>
  archive.column(
    `SELECT id FROM versions WHERE (? OR origin = 'import')
       AND path NOT IN (SELECT key FROM records WHERE kind = ?)`,
    Number(withCopies),
    withdrawnHandoffs.kind,
  )

export function placesOfVersions(
  archive: Archive,
): Pick<Version, 'path' | 'project' | 'worktree'>[] {
  return archive.all("SELECT path, project, worktree FROM versions WHERE origin != 'import'")
}

/** Changes when a version comes or goes, gets a writer or is withdrawn. It reads only indexes and one row. */
export const versionsStamp = (archive: Archive): string =>
  archive
    .column(
      `SELECT count(*) FROM versions
       UNION ALL SELECT count(*) FROM versions WHERE sessionId IS NOT NULL
       UNION ALL SELECT count(*) FROM records WHERE kind = ?
       UNION ALL SELECT id FROM versions WHERE rowid = (SELECT max(rowid) FROM versions)`,
      withdrawnHandoffs.kind,
    )
    .join(' ')

export const keptVersion = (archive: Archive, id: string): Version | undefined =>
  archive.get('SELECT * FROM versions WHERE id = ?', id)

/** With a null worktree, each keeps its own. */
export function moveVersions(
  archive: Archive,
  from: string,
  to: Pick<Version, 'project' | 'worktree'>,
): void {
  const sql =
    'UPDATE versions SET project = :project, worktree = coalesce(:worktree, worktree) WHERE project = :from'
  archive.run(sql, { ...to, from })
}
