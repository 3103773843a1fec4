// Recorded paths can come from another system, so both separators count everywhere.
import { literally } from '../typed-pattern'

/** Starts with a drive or a network share. */
export const isWindowsPath = (path: string): boolean => /^(?:[a-z]:[\\/]|\\\\)/i.test(path)

/** The last part of a path. */
export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path
}

/** `ts` for `src/a.ts`. A name without a dot, such as `Makefile`, is its own extension. */
export function extensionOf(path: string): string {
  return baseName(path).split('.').at(-1) ?? path
}

/** The path from `folder` on with forward slashes, or the whole path if it lies elsewhere. */
export function relativeTo(path: string, folder: string | null): string {
  if (!folder) return path
  const root = folder.replace(/[\\/]+$/, '')
  const isWindows = isWindowsPath(folder)
  const slashed = (text: string): string => (isWindows ? text.replaceAll('\\', '/') : text)
  const folded = (text: string): string => (isWindows ? slashed(text).toLowerCase() : text)
  const isInside = folded(path.slice(0, root.length + 1)) === `${folded(root)}/`
  return isInside ? slashed(path.slice(root.length + 1)) : path
}

/** A text with the paths in a folder made relative to it, and with no `cd` to it. */
export function withoutFolder(text: string, folder: string): string {
  const isWindows = isWindowsPath(folder)
  const exact = literally(folder)
  // Git Bash writes `C:\code` as `/c/code`.
  const spellings = isWindows
    ? exact.replaceAll('\\\\', '[\\\\/]').replace(/^([a-z]):/i, '(?:$1:|/$1)')
    : exact
  const pattern = `cd ${spellings} && |${spellings}${isWindows ? '[\\\\/]' : '/'}`
  return text.replace(new RegExp(pattern, isWindows ? 'gi' : 'g'), '')
}

/** `~/code/api` for a path in the home folder, which PowerShell and Git Bash both understand. */
export function withTilde(path: string, home: string): string {
  if (path === home) return '~'
  const rest = relativeTo(path, home)
  return rest === path ? path : `~/${rest}`
}

/** The reverse of `withTilde`. Another user's home, as in `~ana`, stays as it is. */
export function expandTilde(path: string, home: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => home)
}
