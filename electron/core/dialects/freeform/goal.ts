import { plain, shorten, splitLabel, withoutEmoji } from '../document/inline'
import { readDate } from '../values/dates'
import { consistsOf, mentions, wordsOf } from '../vocabulary/phrases'
import type { Filed } from './filing'
import type { Zone, ZoneRole } from './zones'

const MAX_GOAL_LENGTH = 600
const MIN_SENTENCE_WORDS = 4
const BETWEEN_TITLE_PIECES = /[:：|]| [—–·-]+ |[—–]/

/** A stated goal or summary, else the context, the title's topic or the opening paragraph. */
export function goalOf(filed: Filed[], zones: Zone[]): string | null {
  const goal =
    statedAs('goal', filed) ??
    statedAs('summary', filed) ??
    statedAs('context', filed) ??
    topicOfTitle(zones) ??
    openingParagraph(filed)
  return goal && shorten(goal, MAX_GOAL_LENGTH)
}

function statedAs(role: ZoneRole, filed: Filed[]): string | null {
  const stated = filed.filter((one) => one.role === role && !one.isAside && one.kind !== 'code')
  const first = stated.find(({ text }) => role === 'goal' || !isAboutTheFile(text))
  if (!first || (first.kind === 'row' && first.line !== first.openedAt)) return null
  if (first.kind === 'prose' && wordsOf(first.text).length >= MIN_SENTENCE_WORDS * 2)
    return first.text
  const section = stated.filter(
    ({ openedAt, line }) => openedAt === first.openedAt && line >= first.line,
  )
  return section
    .map(({ text }) => text)
    .reduce((all, text) => `${all}${/[.。:：]\**$/.test(all) ? '' : ';'} ${text}`)
}

const isAboutTheFile = (text: string): boolean => mentions(text.slice(0, 60), 'aboutTheFile')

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
    .filter(
      (piece) => !mentions(piece, 'handoff') && !consistsOf(piece, 'filler') && !isDate(piece),
    )
    .join(' — ')
  // One word is the name of the project, and no goal.
  return /\s|[\u3040-\u9fff\uac00-\ud7af]/.test(topic) ? topic : null
}

function openingParagraph(filed: Filed[]): string | null {
  const opening = filed.find(
    ({ role, kind, text }) =>
      kind === 'prose' &&
      (role === 'intro' || role === 'state') &&
      wordsOf(text).length >= MIN_SENTENCE_WORDS &&
      !isAboutTheFile(text) &&
      !(text.startsWith('**') && splitLabel(text)),
  )
  return opening?.text ?? null
}
