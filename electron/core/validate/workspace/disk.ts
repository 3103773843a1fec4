import {
  type Dirent,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
} from 'node:fs'
import path from 'node:path'
import { realPathOrNull } from '../../system/canonical-path'
import { relativeInside } from '../../system/files'
import { Source } from '../source/source'

export const MAX_SOURCE_BYTES = 2 * 1024 * 1024
const MAX_LISTED_FILES = 20_000
const SKIPPED_FOLDER = /^(?:\.git|node_modules|\.?venv|__pycache__|target|\.cache|Library)$/

/** Null for a path that is absent, or that a symbolic link leads out of `root`. */
export function statInside(root: string, relativePath: string): Stats | null {
  try {
    const folder = realPathOrNull(path.join(root, path.dirname(relativePath)))
    if (folder === null) return null
    const file = path.join(folder, path.basename(relativePath))
    return relativeInside(root, file) === null ? null : lstatSync(file)
  } catch {
    return null
  }
}

/** Like git, this reads a symbolic link as the path that it holds. */
export function readInside(
  root: string,
  relativePath: string,
  maxBytes = MAX_SOURCE_BYTES,
): Source | null {
  const stats = statInside(root, relativePath)
  if (!stats) return null
  if (stats.size > maxBytes) return new Source(relativePath, '', 'too-large')
  const file = path.join(root, relativePath)
  const unreadable = new Source(relativePath, '', 'binary')
  try {
    if (stats.isSymbolicLink()) return new Source(relativePath, readlinkSync(file))
    return stats.isFile() ? Source.of(relativePath, readFileSync(file)) : unreadable
  } catch {
    return unreadable
  }
}

/** The files of a folder that git does not list, nearest first. */
export function listFolder(root: string): { paths: string[]; isComplete: boolean } {
  const paths: string[] = []
  const folders = ['']
  for (const folder of folders) {
    if (paths.length + folders.length > MAX_LISTED_FILES) return { paths, isComplete: false }
    for (const entry of entriesOf(path.join(root, folder))) {
      if (!entry.isDirectory()) paths.push(folder + entry.name)
      else if (!SKIPPED_FOLDER.test(entry.name)) folders.push(`${folder}${entry.name}/`)
    }
  }
  return { paths, isComplete: true }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}
