import { type ByteSource, bytesInMemory, openFile } from '../system/byte-source'
import { fileError, isGone } from '../system/files'
import { type Block, BLOCK_BYTES, inflateMember, unpackBlock } from './blocks'
import { type Copy, storedFileOf } from './copies'
import type { Archive } from './open'

export interface OpenCopy extends ByteSource {
  /** Of the blocks read so far. */
  damagedBytes: () => number
}

/** The original's bytes. A read unpacks only the blocks that it touches, and a damaged one gives NULs. */
export function openCopy(archive: Archive, copy: Copy): OpenCopy {
  let stored: ByteSource | undefined
  let last: { byteOffset: number; bytes: Buffer } = { byteOffset: 0, bytes: Buffer.alloc(0) }
  const damage = new Map<number, number>()

  function load(at: number): typeof last {
    const block = archive.get<Block>(
      'SELECT * FROM blocks WHERE copyId = ? AND byteOffset <= ? ORDER BY byteOffset DESC LIMIT 1',
      copy.id,
      at,
    )
    stored ??= openStoredFile(archive, copy)
    const member = block && stored.read(block.storedOffset, block.storedLength)
    // What is left of a member that was cut short is still the true start of its block.
    const unpacked =
      member && (member.length < block.storedLength ? inflateMember(member) : unpackBlock(member))
    if (unpacked && block.byteOffset + unpacked.bytes.length > at) {
      return { byteOffset: block.byteOffset, bytes: unpacked.bytes }
    }
    const sql = 'SELECT min(byteOffset) FROM blocks WHERE copyId = ? AND byteOffset > ?'
    const next = archive.column<number | null>(sql, copy.id, at)[0] ?? copy.size
    const end = Math.min(next, copy.size, at + BLOCK_BYTES)
    damage.set(end, Math.max(damage.get(end) ?? 0, end - at))
    return { byteOffset: at, bytes: Buffer.alloc(end - at) }
  }

  return {
    size: copy.size,
    read(byteOffset, length) {
      const end = Math.min(copy.size, byteOffset + length)
      const parts: Buffer[] = []
      for (let at = byteOffset; at < end; at = last.byteOffset + last.bytes.length) {
        if (at < last.byteOffset || at >= last.byteOffset + last.bytes.length) last = load(at)
        parts.push(last.bytes.subarray(at - last.byteOffset, end - last.byteOffset))
      }
      return Buffer.concat(parts)
    },
    damagedBytes: () => [...damage.values()].reduce((sum, bytes) => sum + bytes, 0),
    close: () => stored?.close(),
  }
}

/** One that is gone reads as empty. */
export function openStoredFile(archive: Archive, copy: Pick<Copy, 'storedPath'>): ByteSource {
  const file = storedFileOf(archive, copy)
  try {
    return openFile(file)
  } catch (cause) {
    if (isGone(cause)) return bytesInMemory(Buffer.alloc(0))
    throw fileError('read', file, cause)
  }
}
