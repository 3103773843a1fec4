import { join } from 'node:path'
import memoize from 'memoize'
import { filesWithWords, ignoredPaths, indexEntries, type IndexEntry } from '../../git/files'
import { isPartialClone } from '../../git/settings'
import { GitError, type GitOptions } from '../../git/open'
import { realPathOrNull } from '../../system/canonical-path'
import { Source } from '../source/source'
import { listFolder, readInside, statInside } from './disk'
import { batched } from './batched'
import { openWorktree, readRepository, type Repository } from './repository'
import { withSubmodules } from './submodules'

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
  /** A file outside a sparse checkout is opaque until it has been loaded. */
  read: (path: string) => Source | null
  load: (path: string) => Promise<Source | null>
  /** By path. The files of those that are checked out count as this tree's. */
  submodules: Map<string, Submodule>
  /** The one that a path lies in. */
  submoduleOf: (path: string) => Submodule | undefined
  /** For each word, the files that may have it, loaded. */
  search: (words: readonly string[]) => Promise<Map<string, Set<string>>>
  isIgnored: (path: string) => Promise<boolean>
}

export interface Submodule {
  path: string
  /** The one that is checked out, or else the one that the index names. */
  commit: string
  /** Null if it is not checked out. */
  tree: WorkingTree | null
}

const MAX_SEARCHED_FILES = 3000
const MAX_LOADED_FILES = 100

/** Rejects only if the folder is missing, or git fails in a repository that it accepted. */
export async function openWorkingTree(folder: string, options: GitOptions): Promise<WorkingTree> {
  try {
    return await inRepository(folder, options)
  } catch (error) {
    if (!(error instanceof GitError)) throw error
    if (!['no-git', 'not-a-repository', 'dubious-ownership'].includes(error.problem)) throw error
    return inPlainFolder(realPathOrNull(folder) ?? folder, error.message)
  }
}

async function inRepository(folder: string, options: GitOptions): Promise<WorkingTree> {
  const worktree = await openWorktree(folder, options)
  const { git, root } = worktree
  const [repository, entries] = await Promise.all([readRepository(worktree), indexEntries(git)])
  const { files } = repository.status
  const paths = new Set(entries.map(({ path }) => path))
  for (const { path, state } of files) if (state === 'deleted') paths.delete(path)
  const untracked = files.filter(({ state }) => state === 'untracked').map(({ path }) => path)
  for (const path of untracked) paths.add(path)
  const links = entries.filter(({ isSubmodule, path }) => isSubmodule && paths.has(path))
  const submodules = await Promise.all(links.map((link) => openSubmodule(root, link, options)))

  const skipped = new Map(
    entries.flatMap(({ path, id, isSkipped }) => (isSkipped ? [[path, id]] : [])),
  )
  const loaded = new Map<string, Source>()
  const onDisk = readerOf(root, paths)
  const read: WorkingTree['read'] = (path) => loaded.get(path) ?? onDisk(path)
  const load: WorkingTree['load'] = async (path) => {
    const blob = skipped.get(path)
    const source = blob && !statInside(root, path) && (await repository.readBlob(blob, path))
    if (source) loaded.set(path, source)
    return read(path)
  }
  // The earlier versions of a handoff ask for the same words again.
  const filesWith = batched(async (words) => {
    const matches = addMatches(await filesWithWords(git, words), untracked, read)
    for (const [word, found] of skipped.size > 0 ? await filesWithWords(git, words, 'index') : []) {
      const outside = [...found].filter((path) => skipped.has(path)).slice(0, MAX_LOADED_FILES)
      for (const path of outside) matches.get(word)?.add(path)
      await Promise.all(outside.map(load))
    }
    return matches
  })
  const search: WorkingTree['search'] = async (words) => {
    const found = await Promise.all(words.map(filesWith))
    return new Map(words.map((word, at) => [word, new Set(found[at])]))
  }
  const ignored = batched(async (asked) => {
    const matching = await ignoredPaths(git, asked)
    return new Map(asked.map((path) => [path, matching.has(path)]))
  })
  // A partial clone may lack what lies outside its sparse checkout.
  const isPartial = skipped.size > 0 && (await isPartialClone(git))
  return withSubmodules(submodules, {
    root,
    repository,
    paths,
    uncommitted: new Set(files.flatMap(({ path, renamedFrom }) => [path, renamedFrom ?? path])),
    isComplete: untracked.length <= MAX_SEARCHED_FILES && !isPartial,
    notes: [],
    read,
    load,
    search,
    isIgnored: async (path) => (await ignored(path)) ?? false,
  })
}

async function openSubmodule(
  root: string,
  { path, id }: IndexEntry,
  options: GitOptions,
): Promise<Submodule> {
  const isCheckedOut = statInside(root, `${path}/.git`) !== null
  const opened = isCheckedOut ? await openWorkingTree(join(root, path), options) : null
  // Git passes over a damaged `.git`, and answers for the outer repository.
  const tree = opened?.repository && opened.root !== root ? opened : null
  return { path, tree, commit: tree?.repository?.status.head ?? id }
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
    load: (path) => Promise.resolve(read(path)),
    submodules: new Map(),
    submoduleOf: () => undefined,
    search: (words) =>
      Promise.resolve(addMatches(new Map(words.map((word) => [word, new Set()])), paths, read)),
    isIgnored: () => Promise.resolve(false),
  }
}

function readerOf(root: string, paths: Set<string>): WorkingTree['read'] {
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
