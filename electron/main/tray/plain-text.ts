import { printable } from '../../../shared/format/printable'

/** Line breaks, tabs, and the marks that take no room. */
const BLANKS = /[\s\p{Bidi_Control}\u200b]+/gu
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/u
/** Bounds a letter under a pile of accents, which counts as one column. */
const MAX_UNITS_PER_COLUMN = 8

const characters = new Intl.Segmenter()

/** Text from a file as one line of about `maxColumns` at most, cut between whole characters. */
export function oneLine(text: string, maxColumns: number): string {
  const maxUnits = maxColumns * MAX_UNITS_PER_COLUMN
  const flat = printable(text)
    .replace(BLANKS, ' ')
    .trim()
    .slice(0, maxUnits + 2)
  let kept = ''
  let columns = 0
  for (const { segment } of characters.segment(flat)) {
    columns += WIDE.test(segment) ? 2 : 1
    const isFull = kept.length + segment.length > maxUnits
    if (columns > maxColumns || isFull) return `${kept.trimEnd()}…`
    kept += segment
  }
  return kept
}

/** A single `&` would mark a shortcut letter and vanish. */
export function asMenuLabel(text: string): string {
  return text.replaceAll('&', '&&')
}

/** Some Linux desktops render a notification's body as markup, and others show escapes as typed. */
export function asNotificationBody(text: string): string {
  return text.replaceAll('<', '‹').replaceAll('>', '›')
}
