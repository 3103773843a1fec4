// What a crash leaves of a file: it is cut short, or stretches of it are NULs.
import { type ByteSource, openFile, withSource } from '../system/byte-source'
import { parseObject } from '../system/json'
import { BLOCK_BYTES } from './blocks'
import { type Copy, generationsAt, type OriginalPlace, pathOf } from './copies'
import type { Archive } from './open'
import { openCopy } from './read-copy'

const NUL = 0
const LF = 0x0a

/** Whether the original has lost something that its copy has, and holds nothing else. */
export function isSpoiled(archive: Archive, copy: Copy, original: ByteSource): boolean {
  if (original.size > copy.size && original.read(original.size - 1, 1)[0] !== NUL) return false
  return withSource(openCopy(archive, copy), (kept) => {
    let hasLost = original.size < copy.size
    for (let at = 0; at < original.size; at += BLOCK_BYTES) {
      const [now, before] = [original.read(at, BLOCK_BYTES), kept.read(at, BLOCK_BYTES)]
      if (now.equals(before.subarray(0, now.length))) continue
      if (now.some((byte, index) => byte !== NUL && byte !== before[index])) return false
      hasLost ||= before.some((byte, index) => byte !== NUL && now[index] === NUL)
    }
    return hasLost
  })
}

/** False also for a file that cannot be opened: reading it reports that. */
export function isFileSpoiled(archive: Archive, copy: Copy): boolean {
  try {
    return withSource(openFile(pathOf(copy)), (original) => isSpoiled(archive, copy, original))
  } catch {
    return false
  }
}

/** Just after the next line feed, or the end. */
export function endOfLine(source: ByteSource, byteOffset: number): number {
  for (let at = byteOffset; at < source.size; at += BLOCK_BYTES) {
    const end = source.read(at, BLOCK_BYTES).indexOf(LF)
    if (end >= 0) return at + end + 1
  }
  return source.size
}

/** The line in which a transcript was cut before its agent wrote on. Null if it changed in another way. */
export function findTornLine(
  before: ByteSource,
  now: ByteSource,
): { byteOffset: number; byteLength: number } | null {
  let lineStart = 0
  for (let at = 0; at < before.size; at += BLOCK_BYTES) {
    const [old, bytes] = [before.read(at, BLOCK_BYTES), now.read(at, BLOCK_BYTES)]
    const differsAt = old.findIndex((byte, index) => bytes[index] !== NUL && bytes[index] !== byte)
    const lastFeed = (differsAt < 0 ? old : old.subarray(0, differsAt)).lastIndexOf(LF)
    if (lastFeed >= 0) lineStart = at + lastFeed + 1
    if (differsAt < 0) continue
    const end = endOfLine(now, lineStart)
    const byteLength = at + differsAt - lineStart
    const isTorn =
      byteLength > 0 &&
      end !== endOfLine(before, lineStart) &&
      parseObject(now.read(lineStart, end - lineStart).toString()) === null
    return isTorn ? { byteOffset: lineStart, byteLength } : null
  }
  return null
}

/** A transcript holds no NULs of its own. Where it has some, a copy from before the crash is read. */
export function withHolesFilled(
  archive: Archive,
  place: OriginalPlace,
  source: ByteSource,
): ByteSource {
  let copies: ByteSource[] | undefined
  return {
    size: source.size,
    read(byteOffset, length, scratch) {
      const bytes = source.read(byteOffset, length, scratch)
      if (!bytes.includes(NUL)) return bytes
      copies ??= generationsAt(archive, place).map((copy) => openCopy(archive, copy))
      for (const copy of copies) {
        const kept = copy.read(byteOffset, bytes.length)
        if (kept.some((byte, at) => byte !== NUL && bytes[at] !== NUL && byte !== bytes[at]))
          continue
        kept.forEach((byte, at) => (bytes[at] ||= byte))
      }
      return bytes
    },
    close: () => [source, ...(copies ?? [])].forEach(({ close }) => close()),
  }
}
