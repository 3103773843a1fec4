import { existsSync, readdirSync } from 'node:fs'
import { tryOrNull } from '../../../shared/errors'
import { type Git, GitError } from '../git/open'
import { type GitStatus, readStatus } from '../git/status'
import { gitFoldersOf } from '../projects/repository'

/** A worktree or a plain folder, as it is now. */
export interface Workspace {
  folder: string
  exists: boolean
  /** An unmounted disk leaves an empty folder, so that says nothing about the files. */
  isEmpty: boolean
  git: Git
  /** Null where git cannot say; `note` then gives the reason. */
  status: GitStatus | null
  note: string | null
}

export async function openWorkspace(git: Git): Promise<Workspace> {
  const exists = existsSync(git.folder)
  // Where it cannot be listed, git and each file's verdict name the cause.
  const isEmpty = tryOrNull(() => readdirSync(git.folder).length) === 0
  const place = { folder: git.folder, exists, isEmpty, git }
  if (isEmpty)
    return { ...place, status: null, note: 'The folder is empty, or its disk is not mounted.' }
  // Git would answer for a repository further up, such as one of dotfiles in the home folder.
  if (place.exists && !gitFoldersOf(git.folder)) {
    return { ...place, status: null, note: 'The folder is not a git repository.' }
  }
  try {
    return { ...place, status: await readStatus(git), note: null }
  } catch (error) {
    if (!(error instanceof GitError)) throw error
    return { ...place, status: null, note: error.message }
  }
}
