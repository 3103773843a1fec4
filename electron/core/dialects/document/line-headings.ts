import { labelRole, topicsOf } from '../vocabulary/headings'
import { bareHeading, splitLabel, withoutEmoji, withoutNumber, withoutRemarks } from './inline'

/** Depths for lines that act as headings. All but tags rank below real ones. */
export const DEPTH = { tag: 0.5, line: 7, item: 8 } as const

const MAX_HEADING_LENGTH = 90

interface Neighbours {
  above: string
  below: string
  /** Set if the last line with text also acts as a heading. */
  depthAbove: number | undefined
}

const BOLD_LINE = /^(\*\*|__)(?:(?!\1).)+\1(?: ?[(（][^()]*[)）])? ?[:：]?$/
const TITLE = /^(?:session )?hand-?(?:off|over)(?: notes?)?(?:$|: | [—–-] | \d)/i
const NUMBERED_NAME = /^(?:step|task|option|phase|priority) \w{1,2}\b/i
/** Any emoji but those that give an item its status. */
const ORNAMENT = /^(?![✅✔❌⚠⏳🚧🔄⬜☑])\p{Extended_Pictographic}/u

const isField = (line: string): boolean => Boolean(splitLabel(withoutRemarks(line))?.value)

/** Whether a line is too long for a heading, or reads as a sentence or a field. */
export function isStatement(line: string): boolean {
  if (line.length > MAX_HEADING_LENGTH || /(?:(?<!\.)\.|[。!,])[*_)]*$/.test(line)) return true
  if (!isField(line)) return false
  // The notes dialect has the headings "Repo: name" and "Substrate: name".
  const bare = bareHeading(line)
  const isName =
    TITLE.test(bare) || NUMBERED_NAME.test(bare) || /^(?:repo|substrate): [\w.-]+$/i.test(bare)
  return !isName || /:\*\* |\*\*: /.test(line)
}

/** The depth of a bold, emoji or plain line that stands for a heading. Null for any other line. */
export function lineHeading(line: string, { above, below, depthAbove }: Neighbours): number | null {
  if (/^(?:$|\s|[#>|]|[-*+] |\d+[.)] )/.test(line) || isStatement(line)) return null
  if (/^(?:={3,}|-{3,})$/.test(below) && !line.startsWith('**')) return null
  const bare = withoutEmoji(line)
  const isBold = BOLD_LINE.test(bare)
  const isOrnamented = ORNAMENT.test(line) && !ORNAMENT.test(above) && !ORNAMENT.test(below)
  if (TITLE.test(bareHeading(line))) return DEPTH.line
  if (!isBold && !isOrnamented) {
    // A lone word may be the end of a wrapped sentence.
    const standsOut = /[:：]$/.test(line) || above === '' || /^\P{Ll}/u.test(line)
    return standsOut && isSectionName(line) ? DEPTH.line : null
  }
  const isItem =
    withoutNumber(bare) !== bare ||
    NUMBERED_NAME.test(bareHeading(line)) ||
    depthAbove === DEPTH.line
  return isItem && !isSectionName(line) ? DEPTH.item : DEPTH.line
}

function isSectionName(line: string): boolean {
  if (isField(line)) return false
  const topics = topicsOf(line)
  const isSeveral =
    topics.length === line.split(/[/&]/).length && topics.every(({ isWhole }) => isWhole)
  return labelRole(line) !== null || (topics.length > 1 && isSeveral)
}
