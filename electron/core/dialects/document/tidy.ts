// Rewrites Markdown as people type it into Markdown as the parser expects it. No line moves.
import { markFenced } from './fences'
import { keyOf, splitLabel, withoutEmoji } from './inline'

/** Depths for lines that act as headings. They rank below real ones. */
export const DEPTH = { tag: 0.5, bold: 7, label: 8 } as const

export interface Tidied {
  lines: string[]
  /** By line number, the depth of each heading that was not written as one. */
  depths: Map<number, number>
}

const MAX_HEADING_LENGTH = 90
const HTML_TAGS =
  /^(?:details|summary|div|p|br|hr|center|table|thead|tbody|tr|td|th|ul|ol|li|pre|code|b|i|a|span|sub|sup|strong|em|img)$/i

export function tidy(source: string[], isKnownHeading: (key: string) => boolean): Tidied {
  const lines = [...source]
  const fenced = markFenced(lines)
  const depths = new Map<number, number>()
  for (const [at, written] of lines.entries()) {
    if (fenced[at]) continue
    const line = tidyMarks(written)
    const heading =
      tagHeading(line) ??
      lineHeading(line, lines[at - 1] ?? '', lines[at + 1] ?? '', isKnownHeading)
    lines[at] = heading ? `###### ${heading.text}` : line
    if (heading) depths.set(at + 1, heading.depth)
    if (/^-{3,}$/.test(line) && !isUnderlined(lines[at - 1] ?? '', lines[at - 2] ?? ''))
      lines[at] = '***'
  }
  return { lines, depths }
}

/** Blanks HTML comments, except in fences and inline code. */
export function blankComments(lines: string[]): void {
  const fenced = markFenced([...lines])
  const lastClose = lines.findLastIndex((line) => line.includes('-->'))
  let open = false
  for (const [at, line] of lines.slice(0, lastClose + 1).entries()) {
    if (!open && (fenced[at] || !line.includes('<!--'))) continue
    const rest: string = (open ? `<!--${line}` : line).replace(/(?<!`)<!--(?:(?!<!--).)*?-->/g, '')
    open = rest.trimStart().startsWith('<!--')
    lines[at] = open ? '' : rest.trimEnd()
  }
}

function tidyMarks(line: string): string {
  return line
    .replace(/^(\s*)(?:[•◦▪▫‣⁃・·●○]\s*|[–—−]\s+)/, '$1- ')
    .replace(/^(\s*)(?:- )?☐\ufe0f?\s*/, '$1- [ ] ')
    .replace(/^(\s*)(?:- )?[☑☒]\ufe0f?\s*/, '$1- [x] ')
    .replace(/^(\s*)(?:[(（](\d{1,2})[)）]\s*|(\d{1,2})[、．）]\s*)/, '$1$2$3. ')
    .replace(/^(#{2,6}|#(?=\p{L}))(?=[^#\s])/u, '$1 ')
    .replace(/^\s*<summary>(.*)<\/summary>$/i, '**$1**')
    .replace(/^\s*<\/?(?:details|div|p|center|br)\b[^>]*>$/i, '')
    .replace(/^[─━═]{3,}$/, '***')
}

interface Heading {
  text: string
  depth: number
}

/** `<next_action>` opens a part, and `</next_action>` a nameless one. */
function tagHeading(line: string): Heading | null {
  const whole = /^ {0,3}<(\/?)([a-z][\w-]*)>$/i.exec(line)
  const [, slash, name] = whole ?? []
  if (name === undefined || HTML_TAGS.test(name)) return null
  return { text: slash ? '' : name.replaceAll('_', ' '), depth: DEPTH.tag }
}

function lineHeading(
  line: string,
  above: string,
  below: string,
  isKnown: (key: string) => boolean,
): Heading | null {
  if (line.length > MAX_HEADING_LENGTH || /^(?:$|\s|[#>|]|[-*+] |\d+[.)] )/.test(line)) return null
  if (/^(?:={3,}|-{3,})$/.test(below) && !line.startsWith('**')) return null
  const bare = withoutEmoji(line)
  const isLabelled = Boolean(splitLabel(line)?.value)
  if (/^(\*\*|__)(?:(?!\1).)+\1(?: ?[(（][^()]*[)）])? ?[:：]?$/.test(bare)) {
    const isStatement =
      /[.。!]\W*$/.test(bare) || (isLabelled && !isKnown(keyOf(line)) && !/^\W*hand/i.test(bare))
    return isStatement ? null : { text: line, depth: DEPTH.bold }
  }
  if (isLabelled || /[.。,]$/.test(line) || !isKnown(keyOf(line))) return null
  // A lone word may be the end of a wrapped sentence, or an item that has an emoji for a bullet.
  const standsOut = /[:：]$/.test(line) || bare !== line || above === '' || /^\P{Ll}/u.test(line)
  return standsOut ? { text: line, depth: DEPTH.label } : null
}

/** Dashes under a sentence or a field are a rule that lacks its blank line. */
function isUnderlined(above: string, twoAbove: string): boolean {
  if (above === '' || above.length > MAX_HEADING_LENGTH) return false
  if (/^[\s#>|*-]|^\d+\. |[.。]$/.test(above) || splitLabel(above)?.value) return false
  return twoAbove === '' || /^(?:[-*+=]|\d+\. )/.test(twoAbove) || /[.。]$/.test(twoAbove)
}
