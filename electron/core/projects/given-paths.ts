import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import { expandTilde } from '../../../shared/format/path'
import type { Context } from '../context'
import { folderAt } from '../db/folders'
import { callerFolder } from '../system/caller-folder'
import { isForeign, realPathOrNull } from '../system/canonical-path'
import { locate, type Location } from './locate'
import { statOrNull } from '../system/files'

/** A path as a person gave it, with `~` for the home folder. One from another system stays. */
export function absolutePath({ places }: Context, typed: string): string {
  const expanded = expandTilde(typed, places.home)
  return path.win32.isAbsolute(expanded) && !path.isAbsolute(expanded)
    ? expanded
    : path.resolve(callerFolder(), expanded)
}

/** A mistyped folder must not fall to the repository above it, so it stands for itself. */
export function locateGiven(context: Context, typed: string): Location {
  const folder = absolutePath(context, typed)
  const location = locate(context, folder)
  const isReal =
    isForeign(folder) ||
    location.worktree === folder ||
    statOrNull(folder) ||
    folderAt(context.mirror, folder)
  return isReal ? location : { project: folder, worktree: folder }
}

/** The project that a folder belongs to. Null stands for all projects. */
export function projectAt(context: Context, folder: string): string
export function projectAt(context: Context, folder: string | null | undefined): string | null
export function projectAt(context: Context, folder: string | null | undefined): string | null {
  return folder ? locateGiven(context, folder).project : null
}

/** The real path of a folder that a person gave, which must exist. */
export function existingFolder(context: Context, typed: string): string {
  const folder = realPathOrNull(absolutePath(context, typed))
  if (folder !== null && statOrNull(folder)?.isDirectory()) return folder
  throw new BatonError('not-found', `${typed} is not a folder.`, { path: typed })
}
