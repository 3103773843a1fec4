import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs'
import { BatonError } from '../../../shared/errors'

/** Bytes that can be read at any offset: a file on disk, or its copy in the archive. */
export interface ByteSource {
  size: number
  /**
   * Gives fewer bytes only at the end. They may lie in `scratch`: a new buffer for every megabyte
   * keeps the garbage collector busy.
   */
  read: (byteOffset: number, length: number, scratch?: Buffer) => Buffer
  close: () => void
}

export function openFile(path: string): ByteSource {
  // Without O_NONBLOCK, opening a named pipe waits for a writer for ever.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
  const stats = fstatSync(descriptor)
  if (!stats.isFile()) {
    closeSync(descriptor)
    throw new BatonError('unreadable', `${path} is not a regular file.`, { path })
  }
  return {
    size: stats.size,
    read(byteOffset, length, scratch) {
      const size = Math.max(0, Math.min(length, stats.size - byteOffset))
      const buffer =
        scratch && scratch.length >= size ? scratch.subarray(0, size) : Buffer.allocUnsafe(size)
      let filled = 0
      while (filled < buffer.length) {
        const count = readSync(descriptor, buffer, {
          offset: filled,
          position: byteOffset + filled,
        })
        if (count === 0) break
        filled += count
      }
      return buffer.subarray(0, filled)
    },
    close: () => closeSync(descriptor),
  }
}

export function bytesInMemory(bytes: Buffer): ByteSource {
  return {
    size: bytes.length,
    read: (byteOffset, length) => bytes.subarray(byteOffset, byteOffset + length),
    close: () => undefined,
  }
}

/** Closes it afterwards, which a database needs as much as a file. */
export function withSource<Source extends { close: () => unknown }, Result>(
  source: Source,
  use: (source: Source) => Result,
): Result {
  try {
    return use(source)
  } finally {
    source.close()
  }
}

export function sliceSource(source: ByteSource, start: number, end: number): ByteSource {
  return {
    size: end - start,
    read: (byteOffset, length, scratch) =>
      source.read(
        start + byteOffset,
        Math.max(0, Math.min(length, end - start - byteOffset)),
        scratch,
      ),
    close: () => undefined,
  }
}

/** The parts, one after another. */
export function joinSources(parts: readonly ByteSource[], close: () => void): ByteSource {
  return {
    size: parts.reduce((sum, { size }) => sum + size, 0),
    read(byteOffset, length) {
      const pieces: Buffer[] = []
      let start = 0
      for (const { size, read } of parts) {
        const from = Math.max(0, byteOffset - start)
        const to = Math.min(size, byteOffset + length - start)
        if (from < to) pieces.push(read(from, to - from))
        start += size
      }
      return Buffer.concat(pieces)
    },
    close,
  }
}
