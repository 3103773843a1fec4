// A stored file is a row of gzip members. Each holds one block, with a checksum of its own.
import { promisify } from 'node:util'
import { constants, crc32, gzip, inflateRawSync } from 'node:zlib'
import type { ByteSource } from '../system/byte-source'
import type { Archive } from './open'

export const BLOCK_BYTES = 1024 * 1024
/** Three times as fast as the default level, for a fifth more bytes. */
const GZIP = { level: 1, memLevel: 9 }
const MEMBER_START = Buffer.from([0x1f, 0x8b, 8, 0])
const HEADER_BYTES = 10
const TRAILER_BYTES = 8
const MAX_MEMBER_BYTES = BLOCK_BYTES + 4096

export interface Block {
  byteOffset: number
  storedOffset: number
  storedLength: number
}

export function saveBlocks(archive: Archive, copyId: number, blocks: readonly Block[]): void {
  const sql = 'INSERT INTO blocks VALUES (:copyId, :byteOffset, :storedOffset, :storedLength)'
  for (const block of blocks) archive.run(sql, { ...block, copyId })
}

export const packBlock = (bytes: Buffer): Promise<Buffer> =>
  promisify(gzip)(bytes, { ...GZIP, chunkSize: 1024 + Math.ceil(bytes.length / 2.5) })

interface Unpacked {
  bytes: Buffer
  storedLength: number
}

/** Also gives the start of a member that is cut short. Null for what does not inflate. */
export function inflateMember(stored: Buffer): Unpacked | null {
  const options = { info: true, finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: BLOCK_BYTES }
  try {
    // The types do not know what `info` does to the result.
    const { buffer, engine } = inflateRawSync(
      stored.subarray(HEADER_BYTES),
      options,
    ) as unknown as {
      buffer: Buffer
      engine: { bytesWritten: number }
    }
    return { bytes: buffer, storedLength: HEADER_BYTES + engine.bytesWritten + TRAILER_BYTES }
  } catch {
    return null
  }
}

/** The member with which `stored` begins. Null unless its content is whole. */
export function unpackBlock(stored: Buffer): Unpacked | null {
  const member = inflateMember(stored)
  if (!member || member.storedLength > stored.length) return null
  return stored.readUInt32LE(member.storedLength - TRAILER_BYTES) === crc32(member.bytes)
    ? member
    : null
}

/**
 * Finds the blocks of a stored file from its bytes alone. What lies between two good members counts as
 * one damaged block, of NULs.
 */
export function* findBlocks(file: ByteSource): Generator<Block & Unpacked & { isGood: boolean }> {
  const scratch = Buffer.allocUnsafe(MAX_MEMBER_BYTES)
  function memberAt(storedOffset: number): Unpacked | null {
    const stored = file.read(storedOffset, MAX_MEMBER_BYTES, scratch)
    const member = stored.subarray(0, 4).equals(MEMBER_START) ? unpackBlock(stored) : null
    return member && stored.readUInt32LE(member.storedLength - 4) === member.bytes.length
      ? member
      : null
  }
  function damageAt(storedOffset: number): Unpacked {
    const stored = file.read(storedOffset, MAX_MEMBER_BYTES + MEMBER_START.length)
    let end = stored.indexOf(MEMBER_START, 1)
    while (end >= 0 && !memberAt(storedOffset + end)) end = stored.indexOf(MEMBER_START, end + 1)
    const storedLength = end < 0 ? stored.length : end
    // A member ends with the length of its content.
    const stated = storedLength < 4 ? 0 : stored.readUInt32LE(storedLength - 4)
    return {
      bytes: Buffer.alloc(stated > 0 && stated < BLOCK_BYTES ? stated : BLOCK_BYTES),
      storedLength,
    }
  }

  for (let storedOffset = 0, byteOffset = 0; storedOffset < file.size;) {
    const good = memberAt(storedOffset)
    const member = good ?? damageAt(storedOffset)
    yield { ...member, byteOffset, storedOffset, isGood: good !== null }
    storedOffset += member.storedLength
    byteOffset += member.bytes.length
  }
}
