// Rewrites Markdown as people type it into Markdown as the parser expects it.
import type { Item } from '../../../../shared/models/handoff'
import { markFenced } from './fences'

import { DEPTH, isStatement, lineHeading } from './line-headings'

/** A line for the parser, with its number in the file. */
export interface TidyLine extends Item {
  /** Set for a heading that was not written as one. */
  depth?: number
}

const HTML_TAGS =
  /^(?:details|div|p|br|hr|center|table|thead|tbody|tr|td|th|ul|ol|li|pre|code|b|i|a|span|sub|sup|strong|em|img|kbd|h\d)$/i
const LIST_ITEM = /^\s*(?:[-*+]|\d{1,3}[.)]) /
const MAX_INDENT = 24

export function tidy(source: string[]): TidyLine[] {
  const lines = source.map(limitNesting)
  const fenced = markFenced(lines)
  const marked = lines.map((line, at) => (fenced[at] ? line : tidyMarks(line)))
  const closedTags = new Set(marked.flatMap((line) => /<\/([\w-]+)>$/.exec(line)?.[1] ?? []))
  const tidied: TidyLine[] = []
  let lastWritten: TidyLine | undefined
  for (const [at, text] of marked.entries()) {
    const line = at + 1
    const [above = '', below = ''] = [marked[at - 1], marked[at + 1]]
    const made = fenced[at]
      ? [{ text }]
      : (tagLines(text, closedTags) ?? [asHeading(text, above, below, lastWritten)])
    if (!fenced[at] && lacksBlankLine(text, above, marked[at - 2] ?? ''))
      tidied.push({ text: '', line })
    tidied.push(...made.map((one) => ({ ...one, line })))
    if (text !== '') lastWritten = tidied.at(-1)
  }
  return tidied
}

type Made = Omit<TidyLine, 'line'>

function asHeading(text: string, above: string, below: string, lastWritten?: TidyLine): Made {
  const depth = lineHeading(text, { above, below, depthAbove: lastWritten?.depth })
  return depth === null ? { text } : { text: `###### ${text}`, depth }
}

/** The parser's work grows with the square of the depth of lists and quotes. */
function limitNesting(line: string): string {
  const [prefix = ''] = /^(?:[\s>]|[-*+](?=\s)|\d{1,9}[.)](?=\s))*/.exec(line) ?? []
  const marks = prefix.match(/>|[^\s>]+/g)?.length ?? 0
  const isShallow = marks <= 3 && prefix.replaceAll('\t', '    ').length <= MAX_INDENT
  return isShallow
    ? line
    : `${' '.repeat(MAX_INDENT - 2)}${marks > 0 ? '- ' : ''}${line.slice(prefix.length)}`
}

/** Text in a drawn box is read as if the box were not there. */
function withoutFrame(line: string): string {
  if (/^[╔╠╚╟┌├└╭╰┏┣┗][═─━]+[╗╣╝╢┐┤┘╮╯┓┫┛]$/.test(line)) return ''
  const inside = /^[║│┃]([^║│┃]*)[║│┃]$/.exec(line)?.[1]
  if (inside === undefined) return line
  // Aligned fields are a list, and no wrapped paragraph.
  const mark = /^[^:]+ : /.test(inside) ? '- ' : ''
  return mark + inside.trim().replace(/ +(?=[ :])/g, '')
}

function tidyMarks(line: string): string {
  return withoutFrame(line)
    .replace(/^(\s*)(?:[•◦▪▫‣⁃・·●○]\s*|[–—−]\s+)/, '$1- ')
    .replace(/^(\s*)(?:- )?☐\ufe0f?\s*/, '$1- [ ] ')
    .replace(/^(\s*)(?:- )?[☑☒]\ufe0f?\s*/, '$1- [x] ')
    .replace(
      /^(\s*)(?:[-*+] )?\[([ xX]?)\] /,
      (_, indent: string, tick: string) => `${indent}- [${tick || ' '}] `,
    )
    .replace(/^(\s*)(?:[(（](\d{1,2})[)）]\s*|(\d{1,2})(?:[、．）]|\ufe0f?\u20e3)\s*)/, '$1$2$3. ')
    .replace(/^(#{2,6}|#(?=\p{L}))(?=[^#\s])/u, '$1 ')
    .replace(/^\s*(?:<details>\s*)?<summary>(.*)<\/summary>$/i, '**$1**')
    .replace(/^\s*<\/?(?:details|div|p|center|br)\b[^>]*>$/i, '')
    .replace(/^[─━═]{3,}$/, '***')
    .replace(/^={2,} ([^=]+) ={2,}$/, '## $1')
}

/** `<next_action>` opens a part, and `</next_action>` a nameless one. Text may share their line. */
function tagLines(line: string, closedTags: Set<string>): Made[] | null {
  const isTag = (name = ''): boolean =>
    !HTML_TAGS.test(name) && (closedTags.has(name) || name.includes('_'))
  const opening = /^ {0,3}<([a-z][\w-]*)(?: \w+="[^<>]*)?>/i.exec(line)
  const closing = /<\/([a-z][\w-]*)>$/i.exec(line)
  const opens = opening !== null && isTag(opening[1])
  const closes = closing !== null && isTag(closing[1])
  if (!opens && !closes) return null
  const heading = (name = ''): Made => ({
    text: `###### ${name.replaceAll('_', ' ')}`,
    depth: DEPTH.tag,
  })
  return [
    ...(opens ? [heading(opening[1])] : []),
    { text: line.slice(opens ? opening[0].length : 0, closes ? closing.index : undefined) },
    ...(closes ? [heading()] : []),
  ]
}

/** Whether Markdown would join this line to the one above, against the writer's meaning. */
function lacksBlankLine(line: string, above: string, twoAbove: string): boolean {
  if (line === '' || above === '' || /^\s/.test(line)) return false
  if (/^-{3,}$/.test(line)) return !isUnderlined(above, twoAbove)
  if (above.startsWith('|')) return !line.includes('|')
  if (above.startsWith('>')) return !line.startsWith('>')
  if (LIST_ITEM.test(line)) return /^\d/.test(line) && !LIST_ITEM.test(above) && !/^\s/.test(above)
  const isAfterList = LIST_ITEM.test(above) || /^\s/.test(above)
  return isAfterList && /^[*_|\p{Lu}\p{Extended_Pictographic}]/u.test(line)
}

/** Dashes under a sentence or a field are a rule that lacks its blank line. */
function isUnderlined(above: string, twoAbove: string): boolean {
  if (/^[\s#>|*-]|^\d+\. /.test(above) || isStatement(above)) return false
  return twoAbove === '' || /^(?:[-*+=]|\d+\. )/.test(twoAbove) || /[.。]$/.test(twoAbove)
}
