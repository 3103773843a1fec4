import { labelRole } from '../vocabulary/headings'
import { bareHeading, splitLabel, withoutEmoji, withoutNumber } from './inline'

/** Depths for lines that act as headings. All but tags rank below real ones. */
export const DEPTH = { tag: 0.5, bold: 7, label: 8, boldItem: 9 } as const

export const MAX_HEADING_LENGTH = 90

interface Neighbours {
  above: string
  below: string
  /** Set if the last line with text also acts as a heading. */
  depthAbove: number | undefined
}

const BOLD_LINE = /^(\*\*|__)(?:(?!\1).)+\1(?: ?[(（][^()]*[)）])? ?[:：]?$/
const TITLE = /^(?:session )?hand-?(?:off|over)(?: notes?)?(?:$|: | [—–-] | \d)/i

/** The depth of a bold, emoji or plain line that stands for a heading. Null for any other line. */
export function lineHeading(line: string, { above, below, depthAbove }: Neighbours): number | null {
  if (line.length > MAX_HEADING_LENGTH || /^(?:$|\s|[#>|]|[-*+] |\d+[.)] )/.test(line)) return null
  if (/^(?:={3,}|-{3,})$/.test(below) && !line.startsWith('**')) return null
  const bare = withoutEmoji(line)
  const isTitle = TITLE.test(bareHeading(line)) && !/^\W*hand\w+:?\*\*:? /i.test(line)
  const isKnown = labelRole(line) !== null
  const isLabelled = Boolean(splitLabel(line.replace(/[(（][^()（）]*[)）]/g, ''))?.value)
  const isSentence = /[.。!,]\W*$/.test(bare)
  if (isTitle && !isSentence) return DEPTH.bold
  if (BOLD_LINE.test(bare)) {
    if (isSentence || isLabelled) return null
    const isItem = withoutNumber(bare) !== bare || depthAbove === DEPTH.bold
    return isItem && !isKnown ? DEPTH.boldItem : DEPTH.bold
  }
  if (isLabelled || isSentence || !isKnown) return null
  // A lone word may be the end of a wrapped sentence.
  const standsOut = /[:：]$/.test(line) || above === '' || /^\P{Ll}/u.test(line)
  return standsOut ? DEPTH.label : null
}
