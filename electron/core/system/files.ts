import { lstatSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs'
import path from 'node:path'
import { BatonError, messageOf, tryOrNull } from '../../../shared/errors'

export const OWNER_ONLY_FILE = 0o600
export const OWNER_ONLY_FOLDER = 0o700

export function errorCode(error: unknown): string | null {
  return error instanceof Error && 'code' in error ? String(error.code) : null
}

/** Any other failure, such as a refused permission, says nothing of whether the file is there. */
export function isGone(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '')
}

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EPERM: `permission denied${process.platform === 'win32' ? ', or another program has it open' : ''}`,
  EBUSY: 'another program has it open',
  ENOENT: 'it does not exist',
  ENOTDIR: 'it does not exist',
  EEXIST: 'it exists already',
  EISDIR: 'it is a folder',
  ELOOP: 'its links form a loop',
  ENAMETOOLONG: 'its name is too long',
  ERR_INVALID_ARG_VALUE: 'its name has a character that no name may have',
  ENOSPC: 'the disk is full',
  SQLITE_FULL: 'the disk is full',
  EFBIG: 'the file would be larger than the system allows',
  SQLITE_IOERR_WRITE: 'the disk refused a write, and may be full',
  SQLITE_IOERR_SHMSIZE: 'the disk is full',
  EDQUOT: 'the disk is full, up to your quota',
  SQLITE_READONLY: 'permission denied',
  SQLITE_READONLY_DIRECTORY: 'permission denied',
  SQLITE_CANTOPEN: 'it cannot be opened for writing',
  EROFS: 'the disk is read-only',
}

/** The cause in plain words, to follow a colon. */
export const causeOf = (error: unknown): string =>
  CAUSES[errorCode(error) ?? ''] ?? messageOf(error).replace(/\.$/, '')

export function fileError(
  act: 'read' | 'list' | 'write',
  file: string,
  cause: unknown,
): BatonError {
  const code = act === 'write' ? 'unwritable' : 'unreadable'
  return new BatonError(code, `Cannot ${act} ${file}: ${causeOf(cause)}.`, { path: file, cause })
}

/** Null for whatever cannot be reached. */
export function statOrNull(file: string): Stats | null {
  return tryOrNull(() => statSync(file, { throwIfNoEntry: false })) ?? null
}

export const isLink = (file: string): boolean =>
  lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false

/** In the order of their bytes. Empty if there is no such folder. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort()
  } catch (cause) {
    if (isGone(cause)) return []
    throw fileError('list', folder, cause)
  }
}

/** Every file below a folder, by its path from there with forward slashes. */
export function filesBelow(folder: string): string[] {
  if (!statOrNull(folder)) return []
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory()
      ? filesBelow(path.join(folder, entry.name)).map((inner) => `${entry.name}/${inner}`)
      : entry.name,
  )
}

const MAX_SMALL_FILE_BYTES = 8 * 1024 * 1024

/** Null unless it is a regular file of a modest size that can be read. */
export function readSmallFile(file: string): string | null {
  const stats = statOrNull(file)
  if (!stats?.isFile() || stats.size > MAX_SMALL_FILE_BYTES) return null
  return tryOrNull(() => new TextDecoder().decode(readFileSync(file)))
}

/** Changes whenever the file does, even if its modification time is put back. */
export const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string =>
  `${ino}:${size}:${mtimeMs}:${ctimeMs}`

export function stampOfFiles(files: readonly string[]): string {
  return files
    .map((file) => statOrNull(file))
    .map((stats) => stats && stampOf(stats))
    .join()
}

/** Whether the later stamp is of the same file, made longer. */
export function hasGrown(earlier: string, later: string): boolean {
  const [inode, size] = earlier.split(':')
  const [laterInode, laterSize] = later.split(':')
  return inode === laterInode && Number(laterSize) > Number(size)
}

/** The path from `folder` with forward slashes, or null when the file lies outside it. */
export function relativeInside(folder: string, file: string): string | null {
  const parts = path.relative(folder, file).split(path.sep)
  return parts[0] === '..' ||
    path.isAbsolute(parts.join(path.sep)) ||
    /^[a-z]:$/i.test(parts[0] ?? '')
    ? null
    : parts.join('/')
}
