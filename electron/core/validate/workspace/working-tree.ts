import { realpathSync } from 'node:fs'
import memoize from 'memoize'
import { filesWithWords, ignoredPaths, trackedFiles } from '../../git/files'
import { GitError, type GitOptions } from '../../git/open'
import { Source } from '../source/source'
import { listFolder, readInside } from './disk'
import { batched } from './batched'
import { openWorktree, readRepository, type Repository } from './repository'

/** The files as they are now. Paths are from the root, with forward slashes. */
export interface WorkingTree {
  root: string
  /** Null in a plain folder, or where git cannot be used. */
  repository: Repository | null
  /** Tracked and untracked, but not ignored. */
  paths: Set<string>
  uncommitted: Set<string>
  /** False if there were too many files to search, so that finding nothing proves nothing. */
  isComplete: boolean
  /** What limits the check, for the user. */
  notes: string[]
  read: (path: string) => Source | null
  /** For each word, the files that may have it. */
  search: (words: readonly string[]) => Promise<Map<string, Set<string>>>
  isIgnored: (path: string) => Promise<boolean>
}

const MAX_SEARCHED_FILES = 3000

/** Rejects only if the folder is missing, or git fails in a repository that it accepted. */
export async function openWorkingTree(folder: string, options: GitOptions): Promise<WorkingTree> {
  try {
    return await inRepository(folder, options)
  } catch (error) {
    if (!(error instanceof GitError)) throw error
    if (!['no-git', 'not-a-repository', 'dubious-ownership'].includes(error.problem)) throw error
    return inPlainFolder(realpathSync.native(folder), error.message)
  }
}

async function inRepository(folder: string, options: GitOptions): Promise<WorkingTree> {
  const worktree = await openWorktree(folder, options)
  const { git, root } = worktree
  const [repository, tracked] = await Promise.all([readRepository(worktree), trackedFiles(git)])
  const { files } = repository.status
  const paths = new Set(tracked)
  for (const { path, state } of files) if (state === 'deleted') paths.delete(path)
  const untracked = files.filter(({ state }) => state === 'untracked').map(({ path }) => path)
  for (const path of untracked) paths.add(path)

  const read = readerOf(root, paths)
  const ignored = batched(async (asked) => {
    const matching = await ignoredPaths(git, asked)
    return new Map(asked.map((path) => [path, matching.has(path)]))
  })
  return {
    root,
    repository,
    paths,
    uncommitted: new Set(files.flatMap(({ path, renamedFrom }) => [path, renamedFrom ?? path])),
    isComplete: untracked.length <= MAX_SEARCHED_FILES,
    notes: [],
    read,
    search: async (words) => addMatches(await filesWithWords(git, words), untracked, read),
    isIgnored: async (path) => (await ignored(path)) ?? false,
  }
}

function inPlainFolder(root: string, reason: string): WorkingTree {
  const { paths, isComplete } = listFolder(root)
  const read = readerOf(root, new Set(paths))
  return {
    root,
    repository: null,
    paths: new Set(paths),
    uncommitted: new Set(),
    isComplete: isComplete && paths.length <= MAX_SEARCHED_FILES,
    notes: [`${reason} Claims are checked against the files as they are now, with no history.`],
    read,
    search: (words) =>
      Promise.resolve(addMatches(new Map(words.map((word) => [word, new Set()])), paths, read)),
    isIgnored: () => Promise.resolve(false),
  }
}

function readerOf(root: string, paths: Set<string>): WorkingTree['read'] {
  // A sparse checkout tracks files that are not on disk.
  return memoize((path: string) =>
    paths.has(path) ? (readInside(root, path) ?? new Source(path, '', 'binary')) : null,
  )
}

function addMatches(
  matches: Map<string, Set<string>>,
  paths: string[],
  read: WorkingTree['read'],
): Map<string, Set<string>> {
  for (const [word, files] of matches) {
    for (const path of paths.slice(0, MAX_SEARCHED_FILES)) {
      if (read(path)?.text.includes(word)) files.add(path)
    }
  }
  return matches
}
