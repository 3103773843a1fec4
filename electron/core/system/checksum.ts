import { crc32 } from 'node:zlib'
import type { ByteSource } from './byte-source'

/** Describes the first `size` bytes of a file, to tell later whether it has only grown. */
export interface Checksum {
  size: number
  crc: number
  tailCrc: number
}

const TAIL_BYTES = 4096
const SLICE_BYTES = 1024 * 1024
const ALWAYS_CHECKED_BYTES = 4 * 1024 * 1024

export function tailCrcOf(source: ByteSource, size: number): number {
  const length = Math.min(size, TAIL_BYTES)
  return crc32(source.read(size - length, length))
}

/**
 * Reading a large file whole on every append would cost too much, so one that looks appended to
 * is judged by the last bytes known of it.
 */
export function startsWith(source: ByteSource, known: Checksum, looksAppended: boolean): boolean {
  if (source.size < known.size || tailCrcOf(source, known.size) !== known.tailCrc) return false
  if (looksAppended && known.size > ALWAYS_CHECKED_BYTES) return true
  let crc = 0
  for (let at = 0; at < known.size; at += SLICE_BYTES) {
    crc = crc32(source.read(at, Math.min(SLICE_BYTES, known.size - at)), crc)
  }
  return crc === known.crc
}
