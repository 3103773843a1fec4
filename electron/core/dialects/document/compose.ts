// Pieces of Markdown for the writers. Text that passes through them stays in its own section.
import type { Item } from '../../../../shared/models/handoff'
import { lineHeading } from './line-headings'

const OPENS_BLOCK = /^(?:[#>|]|[-+*] |```|~~~|\[[ xX]?\] )/
const NUMBERED = /^(\d{1,9})([.)] )/
const CLOSING_TAG = /<(?=\/[\w-]{1,100}>$)/

/** One line that opens no block, and no comment that could hide text or pass for a marker. */
export function asInline(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replaceAll('<!--', '&lt;!--')
    .replace(CLOSING_TAG, '&lt;')
    .replace(OPENS_BLOCK, '\\$&')
    .replace(NUMBERED, '$1\\$2')
}

export const bullets = (texts: readonly string[]): string =>
  texts.map((text) => `- ${asInline(text)}`).join('\n')

/** A line that might be taken for a heading or a list gets a bullet. */
export function paragraph(text: string): string {
  const line = asInline(text)
  const alone = { above: '', below: '', depthAbove: undefined }
  const isProse = /^[\p{L}`"'/]/u.test(line) && lineHeading(line, alone) === null
  return line === '' || isProse ? line : `- ${line}`
}

export function fenced(lines: readonly string[], language = ''): string {
  const runs = lines.flatMap((line) => line.match(/`+/g) ?? [])
  const fence = '`'.repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), 3))
  return [fence + language, ...lines, fence].join('\n')
}

type Block = string | false | null

/** Those that have text, with a blank line between each two. */
export const blocks = (...all: Block[]): string => all.filter(Boolean).join('\n\n')

export const labelled = (label: string, texts: readonly string[]): string[] =>
  texts.map((text) => `${label}: ${text}`)

/** The items that `labelled` wrote with this label, without it. */
export function withLabel(label: string, items: readonly Item[]): Item[] {
  return items
    .filter(({ text }) => text.startsWith(`${label}: `))
    .map(({ text, line }) => ({ text: text.slice(label.length + 2), line }))
}

export const withoutLabels = (labels: readonly string[], items: readonly Item[]): Item[] =>
  items.filter(({ text }) => !labels.some((label) => text.startsWith(`${label}: `)))
