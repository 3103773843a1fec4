// One file has many paths: through links, `subst` and mapped drives, in another letter case, and on
// macOS with accents composed or not. A path that is stored or compared comes from here.
import { existsSync, realpathSync } from 'node:fs'
import path from 'node:path'
import { tryOrNull } from '../../../shared/errors'
import { isWindowsPath } from '../../../shared/format/path'
import { isLink } from './files'

/** A path recorded on another kind of system, which must not be looked up on this one. */
export const isForeign = (file: string, platform: string = process.platform): boolean =>
  platform === 'win32' ? !isWindowsPath(file) : !file.startsWith('/')

/** As much of the canonical form as can be told without the disk. For a path of any system. */
export function tidyPath(file: string, platform: string = process.platform): string {
  if (isWindowsPath(file)) {
    const plain = file.replace(/^\\\\\?\\UNC\\/i, '\\\\').replace(/^\\\\\?\\(?=[a-z]:)/i, '')
    // Terminals record `C:` and editors `c:`.
    return path.win32.resolve(plain).replace(/^[a-z]:/, (drive) => drive.toUpperCase())
  }
  const tidy = path.posix.normalize(file).replace(/(?<=.)\/$/, '')
  // Finder writes an accent as a character of its own, while git and keyboards compose it.
  return platform === 'darwin' ? tidy.normalize('NFC') : tidy
}

/** The canonical path of what a path leads to, with every link followed. Null if that is nothing. */
export function realPathOrNull(file: string): string | null {
  // Only the native call gives the disk's letter case, and sees through a drive letter as git does.
  const real = tryOrNull(() => realpathSync.native(file))
  if (real === null) return null
  const tidy = tidyPath(real)
  // On a network disk, the two ways to write an accent can be two names.
  return tidy === real || existsSync(tidy) ? tidy : real
}

/**
 * The canonical path of a file, which need not exist. Links among its folders are followed, but a
 * link that is the file itself keeps its name. A path from another system stays as it is.
 */
export function canonicalPath(file: string): string {
  if (isForeign(file)) return file
  const tidy = tidyPath(file)
  const real = tryOrNull(() => isLink(tidy)) ? null : realPathOrNull(tidy)
  const folder = path.dirname(tidy)
  if (real !== null || folder === tidy) return real ?? tidy
  return path.join(realPathOrNull(folder) ?? canonicalPath(folder), path.basename(tidy))
}
