import { existsSync } from 'node:fs'
import { type Git, GitError, type GitStatus, readStatus } from '../git'

/** A worktree or a plain folder, as it is now. */
export interface Workspace {
  folder: string
  exists: boolean
  git: Git
  /** Null where git cannot say; `note` then gives the reason. */
  status: GitStatus | null
  note: string | null
}

export async function openWorkspace(git: Git): Promise<Workspace> {
  const place = { folder: git.folder, exists: existsSync(git.folder), git }
  try {
    return { ...place, status: await readStatus(git), note: null }
  } catch (error) {
    if (!(error instanceof GitError)) throw error
    return { ...place, status: null, note: error.message }
  }
}
