// Team handoffs are rows of `handoffFiles` too, kept apart by the folder that they were listed in.
import { type HandoffFileRow, removeHandoffFile } from './handoff-files'
import { removeHandoffs, settleStates } from './handoffs'
import type { Mirror } from './open'

export interface TeamFolder {
  folder: string
  project: string
  /** Empty while its files are being read. */
  stamp: string
}

export const teamFolders = (mirror: Mirror): TeamFolder[] => mirror.all('SELECT * FROM teamFolders')

export function saveTeamFolder(mirror: Mirror, folder: TeamFolder): void {
  mirror.run('REPLACE INTO teamFolders VALUES (:folder, :project, :stamp)', folder)
}

export function removeTeamFolder(mirror: Mirror, folder: string): void {
  for (const { path } of teamFilesIn(mirror, folder)) removeTeamFile(mirror, path)
  mirror.run('DELETE FROM teamFolders WHERE folder = ?', folder)
}

/** Newest first, by name. A negative limit is none. */
export function teamFilesIn(
  mirror: Mirror,
  folder: string,
  limit = -1,
): Pick<HandoffFileRow, 'path' | 'stamp'>[] {
  const sql = 'SELECT path, stamp FROM handoffFiles WHERE teamFolder = ? ORDER BY path DESC LIMIT ?'
  return mirror.all(sql, folder, limit)
}

export function saveTeamFile(mirror: Mirror, file: HandoffFileRow & { teamFolder: string }): void {
  mirror.run(
    `REPLACE INTO handoffFiles
     VALUES (:path, :project, :worktree, :stamp, :handoffId, :problem, :teamFolder)`,
    file,
  )
  settleStates(mirror, file.path)
}

/** Its version goes too: the memory repository keeps the past. */
export function removeTeamFile(mirror: Mirror, path: string): void {
  const sql = 'SELECT handoffId AS id FROM handoffFiles WHERE path = ? AND handoffId IS NOT NULL'
  removeHandoffs(mirror, mirror.all(sql, path))
  removeHandoffFile(mirror, path)
}
