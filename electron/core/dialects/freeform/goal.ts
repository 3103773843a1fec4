import { plain, shorten, splitLabel, withoutEmoji } from '../document/inline'
import { readDate } from '../values/dates'
import { labelRole } from '../vocabulary/headings'
import { consistsOf, mentions, wordsOf } from '../vocabulary/phrases'
import { datedPhrase } from './date'
import type { Filed } from './filing'
import type { Zone, ZoneRole } from './zones'

const MAX_GOAL_LENGTH = 600
const MAX_GOAL_ITEMS = 5
/** A section says what the work is near its start, or not at all. */
const MAX_OPENING_STATEMENTS = 3
const MIN_SENTENCE_WORDS = 4
const BETWEEN_TITLE_PIECES = /[:：|]| [—–·-]+ |[—–]/
const AGENT_NAME = /\b(?:claude(?: code)?|codex|cursor|gemini|copilot)\b/gi
const COUNTER =
  /^(?:end of )?(?:session|day|part|round|week) #?\d{1,4}[a-z]?$|^end of (?:day|session|week)$/i

/** A stated goal or summary, else the context, the title's topic or the opening paragraph. */
export function goalOf(filed: Filed[], zones: Zone[]): string | null {
  const goal =
    statedAs('goal', filed) ??
    statedAs('summary', filed) ??
    statedAs('context', filed) ??
    topicOfTitle(zones) ??
    statedAs(
      'project',
      filed.filter(({ line, openedAt }) => line !== openedAt),
    ) ??
    openingParagraph(filed)
  return goal && shorten(goal, MAX_GOAL_LENGTH)
}

function statedAs(role: ZoneRole, filed: Filed[]): string | null {
  const stated = filed.filter((one) => one.role === role && !one.isAside && one.kind !== 'code')
  const isLabelled = ({ line, openedAt }: Filed): boolean => line === openedAt
  const first = stated
    .slice(0, MAX_OPENING_STATEMENTS)
    .find(
      (one) =>
        role === 'goal' || (isLabelled(one) ? !isAboutTheFile(one.text) : isAboutTheWork(one)),
    )
  if (!first || (first.kind === 'row' && !isLabelled(first))) return null
  const isWhole = first.kind === 'prose' && wordsOf(first.text).length >= MIN_SENTENCE_WORDS * 2
  if (isWhole) return first.text
  const section = stated.filter(
    ({ openedAt, line }) => openedAt === first.openedAt && line >= first.line,
  )
  return section
    .slice(0, MAX_GOAL_ITEMS)
    .map(({ text }) => text)
    .reduce((all, text) => `${all}${/[.。:：]\**$/.test(all) ? '' : ';'} ${text}`)
}

function isAboutTheFile(text: string): boolean {
  const [firstSentence = ''] = text.slice(0, 120).split(/[.!] |。/, 1)
  return mentions(firstSentence, 'aboutTheFile')
}

/** Not a field such as "Stack: React", a line with the date, or advice on reading the file. */
function isAboutTheWork({ text, line }: Filed): boolean {
  const label = splitLabel(text)?.label
  const isField =
    label !== undefined &&
    (text.startsWith('**') || (label.split(' ').length <= 2 && wordsOf(label).length <= 5))
  return (
    !isField && !isAboutTheFile(text) && datedPhrase({ text: text.slice(0, 40), line }).length === 0
  )
}

/** "Handoff: Faster imports (2 May 2026)" has the topic "Faster imports". */
function topicOfTitle(zones: Zone[]): string | null {
  const title = zones.find(
    ({ role, part }) => role === 'intro' && mentions(part.heading, 'handoff'),
  )?.part
  if (!title) return null
  const isDate = (text: string): boolean => readDate(text, title.line, []) !== null
  const pieces = withoutEmoji(plain(title.heading))
    .replace(/[(（][^()（）]*[)）]/g, (remark) => (isDate(remark) ? '' : remark))
    .replace(/(?<=\d):(?=\d)/g, '.')
    .split(BETWEEN_TITLE_PIECES)
    .map((piece) => piece.trim())
  const topic = pieces
    .filter((piece) => !mentions(piece, 'handoff') && !saysNothing(piece) && !isDate(piece))
    .join(' — ')
  // One word besides the agent's name is the name of the project, and no goal.
  const ownWords = topic.replace(AGENT_NAME, '').trim()
  return /\s|[\u3040-\u9fff\uac00-\ud7af]/.test(ownWords) ? topic : null
}

/** "Next session", "Remaining work" and "Session 12" would suit any handoff. */
const saysNothing = (piece: string): boolean =>
  consistsOf(piece, 'filler') || labelRole(piece) !== null || COUNTER.test(piece)

function openingParagraph(filed: Filed[]): string | null {
  const opening = filed
    .filter(
      ({ role, kind, line, openedAt }) =>
        kind === 'prose' && (role === 'intro' || (role === 'state' && line !== openedAt)),
    )
    .filter(({ text }) => wordsOf(text).length >= MIN_SENTENCE_WORDS)
    .slice(0, MAX_OPENING_STATEMENTS)
    .find((one) => isAboutTheWork(one) && !mentions(one.text.slice(0, 40), 'handoff'))
  return opening?.text ?? null
}
