import type { Mirror } from './open'
import { IS_WHOLE } from './sessions'

/** A folder in which sessions started, and where it belongs. */
export interface FolderRow {
  cwd: string
  project: string
  worktree: string
}

export const allFolders = (mirror: Mirror): FolderRow[] => mirror.all('SELECT * FROM folders')

export function foldersInUse(mirror: Mirror): FolderRow[] {
  return mirror.all(
    `SELECT * FROM folders
     WHERE EXISTS (SELECT 1 FROM files WHERE isListed AND cwd = folders.cwd AND ${IS_WHOLE})`,
  )
}

export const folderAt = (mirror: Mirror, cwd: string): FolderRow | undefined =>
  mirror.get('SELECT * FROM folders WHERE cwd = ?', cwd)

export function saveFolder(mirror: Mirror, folder: FolderRow): void {
  mirror.run('REPLACE INTO folders VALUES (:cwd, :project, :worktree)', folder)
}
