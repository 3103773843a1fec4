import { analyse } from 'chardet'

export interface Decoded {
  /** With LF line ends and no byte-order mark. */
  text: string
  warnings: string[]
}

const SAMPLE_BYTES = 64 * 1024

/** Null for a binary file. */
export function decode(bytes: Uint8Array): Decoded | null {
  const sample = bytes.subarray(0, SAMPLE_BYTES)
  const unicode = utf16Of(sample) ?? (isUtf8(bytes) ? 'utf-8' : null)
  const encoding = unicode ?? legacyEncodingOf(sample)
  // Streaming avoids a shortcut in some Node versions that reads windows-1252 as Latin-1.
  const decoder = new TextDecoder(encoding)
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode()
  if (isBinary(text.slice(0, SAMPLE_BYTES))) return null

  const warnings: string[] = []
  if (!unicode) warnings.push(`The file is not UTF-8. It was read as ${encoding}.`)
  else if (text.includes('\ufffd')) warnings.push('Some characters are damaged and show as �.')
  return { text: text.replace(/\r{0,2}\n|\r/g, '\n').replaceAll('\0', ''), warnings }
}

function utf16Of(bytes: Uint8Array): string | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le'
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be'
  // With no mark, the zero halves of spaces and line ends give it away.
  let [big, little] = [0, 0]
  for (let at = 0; at + 1 < bytes.length; at += 2) {
    if (bytes[at] === 0 && bytes[at + 1] !== 0) big++
    if (bytes[at] !== 0 && bytes[at + 1] === 0) little++
  }
  if (Math.max(big, little) <= Math.max(bytes.length / 20, Math.min(big, little) * 8)) return null
  return big > little ? 'utf-16be' : 'utf-16le'
}

/** A file cut in mid-character, or with one stray byte, is still UTF-8. */
function isUtf8(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes, { stream: true })
  return count(text, /\ufffd/g) * 4 <= count(text, /[\u0080-\ufffc]/g)
}

function legacyEncodingOf(bytes: Uint8Array): string {
  const known = /^(?:windows-125\d|ISO-8859-[125-9]|KOI8-R|Shift_JIS|EUC-(?:JP|KR)|Big5|GB18030)$/
  const name = analyse(bytes).find((match) => known.test(match.name))?.name
  return new TextDecoder(name ?? 'windows-1252').encoding
}

function isBinary(text: string): boolean {
  // Terminal colours and form feeds turn up in pasted output, and a crash can leave zeros at the end.
  let end = text.length
  while (text[end - 1] === '\0') end--
  const controls = count(text.slice(0, end), /(?![\t\n\r\f\u0080-\u009f])\p{Cc}(?!\[)/gu)
  return (end === 0 && text !== '') || text.startsWith('%PDF-') || controls > end / 50
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0
