import path from 'node:path'
import { rememberedLocations } from '../archive/record-kinds'
import type { Context } from '../context'
import { isForeign, realPathOrNull, tidyPath } from '../system/canonical-path'
import { gitFoldersOf, projectOf } from './repository'

export interface Location {
  project: string
  worktree: string
}

/** Where agents, editors and people keep a repository's own worktrees: inside it, or in `REPO.worktrees`. */
const OWN_WORKTREE = /^(.+?)(?:[\\/]\.claude[\\/]worktrees[\\/][^\\/]+|[\\/]?\.worktrees[\\/].+)/

/** The project and worktree of a folder, which need not exist. */
export function locate(context: Context, folder: string): Location {
  const tidy = tidyPath(folder)
  const real = isForeign(tidy) ? null : realPathOrNull(tidy)
  if (real !== null) return inRepository(context, real) ?? { project: real, worktree: real }

  const remembered = rememberedLocations.get(context.archive, folder)
  if (remembered) return remembered
  const [worktree, parent] = OWN_WORKTREE.exec(tidy) ?? []
  if (worktree && parent && parent !== context.places.home)
    return { project: locate(context, parent).project, worktree }
  return (isForeign(tidy) ? null : inRepository(context, tidy)) ?? { project: tidy, worktree: tidy }
}

/** Null outside git. A repository of dotfiles in the home folder does not take in what is below. */
export function inRepository({ places }: Context, folder: string): Location | null {
  for (let worktree = folder; ; worktree = path.dirname(worktree)) {
    if (worktree === places.home && worktree !== folder) return null
    const folders = gitFoldersOf(worktree)
    if (folders && worktree !== folder && worktree === realPathOrNull(places.home)) return null
    if (folders) return { project: projectOf(worktree, folders), worktree }
    if (worktree === path.dirname(worktree)) return null
  }
}
