import { decodeText } from '../../system/text'

export interface Decoded {
  /** With LF line ends and no byte-order mark. */
  text: string
  warnings: string[]
}

const SAMPLE_CHARS = 64 * 1024

/** A document's text, with a warning if some of it may be misread. Null for a binary file. */
export function decode(bytes: Uint8Array): Decoded | null {
  const decoded = decodeText(bytes)
  if (!decoded || isBinary(decoded.text.slice(0, SAMPLE_CHARS))) return null
  const { text, legacyEncoding } = decoded
  const warnings: string[] = []
  if (legacyEncoding) warnings.push(`The file is not UTF-8. It was read as ${legacyEncoding}.`)
  else if (text.includes('\ufffd')) warnings.push('Some characters are damaged and show as �.')
  return { text: text.replace(/\r{1,2}\n|\r/g, '\n').replaceAll('\0', ''), warnings }
}

function isBinary(text: string): boolean {
  // Terminal colours and form feeds turn up in pasted output, and a crash can leave zeros at the end.
  let end = text.length
  while (text[end - 1] === '\0') end--
  const controls = text.slice(0, end).match(/(?![\t\n\r\f\u0080-\u009f])\p{Cc}(?!\[)/gu) ?? []
  return (end === 0 && text !== '') || text.startsWith('%PDF-') || controls.length > end / 50
}
