import { isUtf8 } from 'node:buffer'
import { detect } from 'chardet'
import { tryOrNull } from '../../../shared/errors'

export interface DecodedText {
  text: string
  /** The code page that was guessed. Null for Unicode. */
  legacyEncoding: string | null
}

/** chardet takes most of a millisecond for each kilobyte. */
const SAMPLE_BYTES = 64 * 1024

/**
 * Turns a file's bytes into text. Null for an encoding that `TextDecoder` lacks, such as UTF-32.
 * chardet is not asked about valid UTF-8: it takes prose with up to three accents for Latin-1.
 */
export function decodeText(bytes: Uint8Array, { keepsMark = false } = {}): DecodedText | null {
  const encoding = isUtf8(bytes) ? 'utf-8' : detect(bytes.subarray(0, SAMPLE_BYTES))
  const decoder = tryOrNull(() => new TextDecoder(encoding ?? '', { ignoreBOM: keepsMark }))
  if (!decoder) return null
  return {
    // Unless it streams, Node 20 reads windows-1252 as Latin-1.
    text: decoder.decode(bytes, { stream: true }) + decoder.decode(),
    legacyEncoding: decoder.encoding.startsWith('utf-') ? null : decoder.encoding,
  }
}
