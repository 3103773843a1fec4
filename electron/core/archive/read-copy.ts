import { gunzipSync } from 'node:zlib'
import { BatonError } from '../../../shared/errors'
import { type ByteSource, openFile } from '../system/byte-source'
import { causeOf } from '../system/files'
import { type Copy, storedFileOf } from './copies'
import type { Archive } from './open'

interface Block {
  byteOffset: number
  storedOffset: number
  storedLength: number
}

/** The original's bytes. A read unpacks only the blocks that it touches. */
export function openCopy(archive: Archive, copy: Copy): ByteSource {
  const file = storedFileOf(archive, copy)
  let stored: ByteSource | undefined
  let last = { byteOffset: 0, bytes: Buffer.alloc(0) }

  function load(byteOffset: number): typeof last {
    const block = archive.get<Block>(
      'SELECT * FROM blocks WHERE copyId = ? AND byteOffset <= ? ORDER BY byteOffset DESC LIMIT 1',
      copy.id,
      byteOffset,
    )
    try {
      if (!block) throw new Error('it has been removed')
      stored ??= openFile(file)
      const bytes = gunzipSync(stored.read(block.storedOffset, block.storedLength))
      if (block.byteOffset + bytes.length <= byteOffset) throw new Error('it is cut short')
      return { byteOffset: block.byteOffset, bytes }
    } catch (cause) {
      const message = `Cannot read the copy ${file}: ${causeOf(cause)}.`
      throw new BatonError('unreadable', message, { path: file, cause })
    }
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
    close: () => stored?.close(),
  }
}
