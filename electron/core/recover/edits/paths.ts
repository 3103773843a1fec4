import path from 'node:path'
import { isWindowsPath } from '../../../../shared/format/path'
import { canonicalPath, realPathOrNull } from '../../system/canonical-path'
import type { EditStep } from '../log/steps'

/** A folder as a session recorded it, and where that folder is now. */
export interface Move {
  from: string
  to: string
}

/** With forward slashes, or null for a file elsewhere. The two may come from another system. */
export function pathWithin(folder: string, file: string): string | null {
  const system = isWindowsPath(folder) ? path.win32 : path.posix
  if (isWindowsPath(file) !== isWindowsPath(folder)) return null
  const parts = system.relative(folder, file).split(system.sep)
  return parts[0] === '..' || isWindowsPath(parts.join('/')) ? null : parts.join('/')
}

/** An edit's file from the worktree's root, or its absolute path if it lies outside. */
export function pathOfEdit(edit: EditStep, root: string | null, move: Move | null): string {
  const base = edit.cwd ?? move?.from ?? root ?? ''
  const system = isWindowsPath(base) ? path.win32 : path.posix
  const recorded = isOutside(edit.path) ? edit.path : system.join(base, edit.path)
  if (root === null) return recorded
  const moved = move && pathWithin(move.from, recorded)
  const file = move && moved ? path.join(move.to, moved) : recorded
  const inRoot = (one: string | null): string | null => one && pathWithin(root, one)
  return inRoot(canonicalPath(file)) ?? inRoot(file) ?? inRoot(realPathOrNull(file)) ?? file
}

export const isOutside = (shownPath: string): boolean =>
  isWindowsPath(shownPath) || shownPath.startsWith('/')
