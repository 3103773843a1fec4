import { Decompress } from 'fzstd'
import { messageOf } from '../../../shared/errors'
import { type ByteSource, bytesInMemory } from './byte-source'

const MAX_UNPACKED_BYTES = 512 * 1024 * 1024
/** Small, so that the limit is checked often even in a file that expands enormously. */
const STEP_BYTES = 16 * 1024

/** The whole content is held in memory: a zstd stream cannot be entered in the middle. */
export function unpackZstd(packed: ByteSource): ByteSource {
  const parts: Uint8Array[] = []
  let size = 0
  const stream = new Decompress((part) => {
    size += part.length
    if (size > MAX_UNPACKED_BYTES) throw new Error('it expands to more than 512 MiB')
    parts.push(part)
  })
  try {
    for (let at = 0; at < packed.size; at += STEP_BYTES) {
      stream.push(packed.read(at, STEP_BYTES), at + STEP_BYTES >= packed.size)
    }
  } catch (cause) {
    throw new Error(`unpacking it failed (${messageOf(cause)})`, { cause })
  }
  return bytesInMemory(Buffer.concat(parts))
}
