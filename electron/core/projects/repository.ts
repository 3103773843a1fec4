// Reads git's own files. Starting git for each project would cost more than a whole rescan.
import { readdirSync } from 'node:fs'
import path from 'node:path'
import { tryOrNull } from '../../../shared/errors'
import { branchInReftable } from '../git/reftable'
import { isForeign, realPathOrNull, tidyPath } from '../system/canonical-path'
import { isLink, readSmallFile, stampOf, statOrNull } from '../system/files'

export interface GitFolders {
  /** Holds this worktree's HEAD and index. */
  own: string
  /** Holds what all worktrees share. */
  common: string
}

/**
 * Git's own test of a `.git` folder or a bare repository. The empty `.git` that Codex's sandbox
 * leaves in each folder that it may write to fails it.
 */
export function isGitDirectory(folder: string): boolean {
  const hasFolder = (name: string): boolean =>
    statOrNull(path.join(folder, name))?.isDirectory() === true
  if (!hasFolder('objects') || !hasFolder('refs')) return false
  const head = path.join(folder, 'HEAD')
  return /^(?:ref:\s*refs\/|[\da-f]{40})/i.test(readSmallFile(head) ?? '') || isLink(head)
}

/** Null unless the folder is the root of a worktree. */
export function gitFoldersOf(worktree: string): GitFolders | null {
  const folders = followDotGit(worktree)
  return folders && isGitDirectory(folders.common) ? folders : null
}

function followDotGit(worktree: string): GitFolders | null {
  const dotGit = path.join(worktree, '.git')
  const stats = statOrNull(dotGit)
  if (!stats) return null
  if (stats.isDirectory()) return { own: dotGit, common: dotGit }
  const target = /^gitdir: (.+)/.exec(readSmallFile(dotGit) ?? '')?.[1]?.trim()
  if (!target) return null
  const own = path.resolve(worktree, target)
  const common = readSmallFile(path.join(own, 'commondir'))?.trim()
  if (common) return { own, common: path.resolve(own, common) }
  // A pruned worktree still points to where its entry was.
  const isLinked = path.basename(path.dirname(own)) === 'worktrees'
  return { own, common: isLinked ? path.dirname(path.dirname(own)) : own }
}

/** Git's files name a folder as it was typed when the worktree was added. */
const canonicalFolder = (folder: string): string => realPathOrNull(folder) ?? tidyPath(folder)

/** The main worktree. Worktrees of a bare repository belong to that, or to the folder that hides it. */
export function projectOf(worktree: string, { own, common }: GitFolders): string {
  if (own === common) return worktree
  return canonicalFolder(path.basename(common).startsWith('.') ? path.dirname(common) : common)
}

export function linkedWorktrees(project: string): string[] {
  const entries = path.join(gitFoldersOf(project)?.common ?? project, 'worktrees')
  const names = statOrNull(entries) && tryOrNull(() => readdirSync(entries))
  return (names ?? []).flatMap((name) => {
    const dotGit = readSmallFile(path.join(entries, name, 'gitdir'))?.trim()
    return dotGit ? [canonicalFolder(path.dirname(path.resolve(entries, name, dotGit)))] : []
  })
}

/** Null when HEAD is detached, and outside git. */
export function checkedOutBranch(worktree: string): string | null {
  const folders = gitFoldersOf(worktree)
  const head = folders && readSmallFile(path.join(folders.own, 'HEAD'))
  const branch = /^ref: refs\/heads\/(.+)/.exec(head ?? '')?.[1]?.trim()
  return branch === '.invalid' ? branchInReftable(worktree) : (branch ?? null)
}

/** Whether there is a local branch of this name. False where branches are kept in a reftable. */
export function hasBranch(worktree: string, branch: string): boolean {
  const common = gitFoldersOf(worktree)?.common
  if (common === undefined) return false
  if (statOrNull(path.join(common, 'refs/heads', branch))?.isFile()) return true
  const packed = readSmallFile(path.join(common, 'packed-refs')) ?? ''
  return packed.includes(` refs/heads/${branch}\n`)
}

export function hasRemote(worktree: string): boolean {
  const common = gitFoldersOf(worktree)?.common
  return /^\s*\[remote /m.test((common && readSmallFile(path.join(common, 'config'))) ?? '')
}

/** Files that a commit, a checkout or a change of branches touches. */
export function historyFiles(worktrees: readonly string[]): string[] {
  const files = worktrees.flatMap((worktree) => {
    const folders = gitFoldersOf(worktree)
    if (!folders) return []
    const own = ['HEAD', 'logs/HEAD', 'reftable'].map((name) => path.join(folders.own, name))
    const common = ['refs/heads', 'packed-refs', 'reftable', 'worktrees']
    return [...own, ...common.map((name) => path.join(folders.common, name))]
  })
  return [...new Set(files)]
}

/** Of `historyFiles`. It changes when the history may have, and is empty outside git. */
export function historyStamp(files: readonly string[]): string {
  return files
    .flatMap((file) => statOrNull(file) ?? [])
    .map(stampOf)
    .join(' ')
}

export const isRepository = (project: string): boolean =>
  !isForeign(project) && gitFoldersOf(project) !== null
