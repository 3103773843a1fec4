import { stripVTControlCharacters } from 'node:util'
import { shorten } from '../../../shared/shorten'

// Text from a file or a transcript enters a prompt only through these, after its secrets were
// hidden. It cannot start a line of its own, so it cannot pass for one that Baton wrote.

const UNSEEN = /[^\P{Cc}\s]|[\u200b\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu
const LINE_BREAK = /\r\n|[\n\r\v\f\u2028\u2029]/

const visible = (text: string): string => stripVTControlCharacters(text).replace(UNSEEN, '')

export function oneLine(text: string, maxChars = 1200): string {
  return shorten(visible(text).replace(/\s+/g, ' ').trim(), maxChars)
}

export const quote = (text: string, maxChars?: number): string => `"${oneLine(text, maxChars)}"`

export function code(text: string, maxChars = 200): string {
  const line = oneLine(text, maxChars)
  return line.includes('`') ? `\`\` ${line} \`\`` : `\`${line}\``
}

/** For text whose lines matter, such as a plan. */
export function quoteBlock(text: string, maxChars = 2400): string {
  const cut = shorten(visible(text), maxChars)
  const lastBreak = text.length > maxChars ? cut.lastIndexOf('\n') : -1
  const lines = (lastBreak > maxChars / 2 ? `${cut.slice(0, lastBreak)} …` : cut).split(LINE_BREAK)
  return lines.flatMap((line) => (line.trim() === '' ? [] : `> ${line.trimEnd()}`)).join('\n')
}
