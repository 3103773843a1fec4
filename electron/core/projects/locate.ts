import { realpathSync } from 'node:fs'
import path from 'node:path'
import { tryOrNull } from '../../../shared/errors'
import { isWindowsPath } from '../../../shared/format/path'
import { rememberedLocations } from '../archive/record-kinds'
import type { Context } from '../context'
import { gitFoldersOf, projectOf } from './repository'

export interface Location {
  project: string
  worktree: string
}

const AGENT_WORKTREE = /^(.+?)[\\/]\.claude[\\/]worktrees[\\/][^\\/]+/

/** A path recorded on another kind of system, which must not be looked up on this one. */
export const isForeign = (folder: string): boolean =>
  process.platform === 'win32' ? !isWindowsPath(folder) : !folder.startsWith('/')

/** The project and worktree of a folder, which need not exist. */
export function locate(context: Context, folder: string): Location {
  const tidy = tidyPath(folder)
  const real = isForeign(tidy) ? null : realPathOrNull(tidy)
  if (real !== null) return inRepository(context, real) ?? { project: real, worktree: real }

  const remembered = rememberedLocations.get(context.archive, folder)
  if (remembered) return remembered
  const [worktree, parent] = AGENT_WORKTREE.exec(tidy) ?? []
  if (worktree && parent) return { project: locate(context, parent).project, worktree }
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

function tidyPath(folder: string): string {
  if (!isWindowsPath(folder)) return path.posix.normalize(folder).replace(/(?<=.)\/$/, '')
  // Terminals record `C:` and editors `c:`.
  return path.win32.resolve(folder).replace(/^[a-z]:/, (drive) => drive.toUpperCase())
}

export function realPathOrNull(file: string): string | null {
  return tryOrNull(() => realpathSync.native(file))
}
