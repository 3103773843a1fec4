// Reads the files that a write will touch, and changes them only if they are still as read.
import { statSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import { decode } from '../dialects/document/decode'
import { bytesInMemory, openFile, withSource } from '../system/byte-source'
import { realPathOrNull } from '../system/canonical-path'
import { fileError, isGone, isLink, relativeInside, statOrNull } from '../system/files'
import { type JsonObject, parseObject } from '../system/json'
import { lookAgain } from '../system/one-look'
import { type FileWrite, loadAtomicWriter } from '../system/replace-file'

export interface SeenFile {
  path: string
  /** With links followed. */
  realPath: string
  /** Null if there is no file yet. */
  bytes: Buffer | null
  mode: number | null
  modifiedMs: number
}

export interface Change {
  file: SeenFile
  /** Null deletes the file. */
  bytes: Buffer | null
  reason: string
  /** Unless given, that of the file it replaces. */
  mode?: number
  /** For a file that is being moved. */
  modifiedMs?: number
  /** The handoff of which the replaced content is a version. */
  versionOf?: string
  /** The replaced content is no handoff, but would be lost for good. */
  keepsReplaced?: boolean
  /** Where the dialect names the temporary file. */
  stagedAs?: string
}

/**
 * Links that came with a project may lead only to files of the same kind `inside` it. The user's
 * own config folders are often linked to `anywhere`.
 */
export type Links = 'inside' | 'none' | 'anywhere'

const MAX_FILE_BYTES = 64 * 1024 * 1024
const OWNER_CAN_WRITE = 0o200

const refusal = (file: string, cause: string): BatonError =>
  new BatonError('refused', `Baton will not write ${file}: ${cause}.`, { path: file })

export function seeFile(root: string, relativePath: string, links: Links): SeenFile {
  const file = path.join(root, relativePath)
  if (relativeInside(root, file) === null) throw refusal(file, `it lies outside ${root}`)
  const realPath = resolved(file)
  if (realPath !== file && links !== 'anywhere') {
    const inside = relativeInside(root, realPath)
    if (inside === null) throw refusal(file, 'a link leads out of the project')
    if (links === 'none') throw refusal(file, 'it lies behind a link')
    if (/(?:^|\/)\.git\//i.test(inside) || path.extname(realPath) !== path.extname(file)) {
      throw refusal(file, `a link leads to ${inside}`)
    }
  }
  return { path: file, realPath, ...contentOf(realPath) }
}

function resolved(file: string): string {
  const real = realPathOrNull(file)
  if (real !== null || file === path.dirname(file)) return real ?? file
  const parent = resolved(path.dirname(file))
  if (statOrNull(parent)?.isDirectory() && isLink(file))
    throw refusal(file, 'it is a link that leads nowhere')
  return path.join(parent, path.basename(file))
}

function contentOf(file: string): Pick<SeenFile, 'bytes' | 'mode' | 'modifiedMs'> {
  try {
    const { mode, mtimeMs, size } = statSync(file)
    if (size > MAX_FILE_BYTES) throw refusal(file, 'it is too large')
    const bytes = withSource(openFile(file), (source) => source.read(0, source.size))
    return { bytes, mode: mode & 0o777, modifiedMs: mtimeMs }
  } catch (cause) {
    if (isGone(cause)) return { bytes: null, mode: null, modifiedMs: 0 }
    if (cause instanceof BatonError) throw cause
    throw fileError('read', file, cause)
  }
}

/** With LF line ends. Empty if there is no file. */
export function textOf({ path: file, bytes }: SeenFile): string {
  const text = bytes === null ? '' : decode(bytes)?.text
  if (text === undefined) throw refusal(file, 'it is binary, not text')
  return text
}

const encodedFor = ({ bytes }: SeenFile, text: string): Buffer =>
  Buffer.from(bytes?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text)

/** For a file that others edit too, so its line ends stay. */
export function rewriting(file: SeenFile, text: string, reason: string): Change {
  return { file, bytes: encodedFor(file, text), reason }
}

export function appending(file: SeenFile, lines: string, reason: string): Change {
  const before = file.bytes ?? Buffer.alloc(0)
  const lineEnd = before.length === 0 || before.toString('latin1').endsWith('\n') ? '' : '\n'
  return { file, bytes: Buffer.concat([before, encodedFor(file, `${lineEnd}${lines}\n`)]), reason }
}

export function changedSinceRead(file: string): BatonError {
  const message = `${file} has changed since Baton read it, so nothing was written.`
  return new BatonError('conflict', message, { path: file })
}

/** A full disk, a missing permission or a change by someone else leaves every file as it was. */
export async function applyChanges(changes: readonly Change[]): Promise<void> {
  const write = await loadAtomicWriter()
  write(changes.map(toFileWrite), () => {
    for (const { file } of changes) {
      const { bytes } = contentOf(file.realPath)
      const isSame = bytes && file.bytes ? bytes.equals(file.bytes) : bytes === file.bytes
      if (!isSame || resolved(file.path) !== file.realPath) throw changedSinceRead(file.path)
    }
  })
  lookAgain('writing')
}

function toFileWrite({ file, bytes, mode, modifiedMs, stagedAs }: Change): FileWrite {
  if (bytes === null) return { path: file.path, content: null }
  // A rename would replace it all the same.
  if (file.mode !== null && !(file.mode & OWNER_CAN_WRITE)) {
    throw fileError('write', file.path, new Error('it is read-only'))
  }
  return { path: file.realPath, content: bytesInMemory(bytes), mode, modifiedMs, stagedAs }
}

/** Empty if there is no file, and null if it holds no JSON object. */
export const objectIn = ({ bytes }: SeenFile): JsonObject | null =>
  bytes === null ? {} : parseObject(new TextDecoder().decode(bytes))
