import { shorten } from '../../../../shared/shorten'
import { fold, splitLabel } from '../document/inline'
import { topicOf } from '../title-topic'
import { labelRole } from '../vocabulary/headings'
import { mentions, wordsOf } from '../vocabulary/phrases'
import { datedPhrase } from './date'
import type { Filed } from './filing'
import type { Zone, ZoneRole } from './zones'

const MAX_GOAL_LENGTH = 600
const MAX_GOAL_ITEMS = 5
/** A section says what the work is near its start, or not at all. */
const MAX_OPENING_STATEMENTS = 3
const MIN_SENTENCE_WORDS = 4
/** Prose under these headings tends to say what the session was about. */
const SUMMING_UP: ZoneRole[] = ['state', 'done']
const MAX_VALUE_WORDS = 12
/** A sentence that opens with a document, or sends its reader to one. */
const POINTER = /^\W*[\w./-]+\.md\b|\b(?:read|see)\b.*\.md\b/i

const squashed = (text: string): string => fold(text).replaceAll(' ', '')

/** A stated goal or summary, else the context, the title's topic or the opening paragraph. */
export function goalOf(filed: Filed[], zones: Zone[], path: string): string | null {
  const folders = path.split('/').slice(0, -1).map(squashed)
  // A title may name the project or its reader instead of the work.
  const unlessName = (topic: string | null): string | null =>
    topic === null ||
    /^(?:for|to) /i.test(topic) ||
    folders.some((one) => one.endsWith(squashed(topic)))
      ? null
      : topic
  const goal =
    statedAs('goal', filed) ??
    statedAs('summary', filed) ??
    statedAs('context', filed) ??
    unlessName(topicOfTitle(zones)) ??
    statedAs(
      'project',
      filed.filter(({ line, openedAt, text }) => line !== openedAt && !splitLabel(text)),
    ) ??
    openingPurpose(filed) ??
    openingParagraph(filed) ??
    describedProject(filed) ??
    unlessName(wholeTitle(zones))
  return goal && shorten(goal, MAX_GOAL_LENGTH)
}

/** Under a first heading such as "Purpose", even "This handoff covers the importer" names the work. */
function openingPurpose(filed: Filed[]): string | null {
  const first = filed.find(({ role, line, openedAt }) => role !== 'intro' && line !== openedAt)
  if (first?.role !== 'context' || first.kind !== 'prose') return null
  return POINTER.test(first.text) || splitLabel(first.text) ? null : first.text
}

function statedAs(role: ZoneRole, filed: Filed[]): string | null {
  // Context that closes a note, after its next steps, holds things to keep in mind.
  const nextAt = role === 'context' ? filed.findIndex((one) => one.role === 'next') : -1
  const stated = filed
    .slice(0, nextAt < 0 ? undefined : nextAt)
    .filter((one) => one.role === role && !one.isAside && one.kind !== 'code')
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
  return mentions(firstSentence, 'aboutTheFile') || POINTER.test(firstSentence)
}

/** Not a field such as "Stack: React", a line with the date, or advice on reading the file. */
function isAboutTheWork({ text, line }: Filed): boolean {
  const { label, value = '' } = splitLabel(text) ?? {}
  // "Shop: a storefront for…" is a sentence.
  const isSentence = labelRole(label ?? '') === null && value.split(' ').length > MAX_VALUE_WORDS
  const isField =
    label !== undefined &&
    (text.startsWith('**') ||
      (label.split(' ').length <= 2 && wordsOf(label).length <= 5 && !isSentence))
  return (
    !isField && !isAboutTheFile(text) && datedPhrase({ text: text.slice(0, 40), line }).length === 0
  )
}

function topicOfTitle(zones: Zone[]): string | null {
  const title = zones.find(
    ({ role, part }) => role === 'intro' && mentions(part.heading, 'handoff'),
  )?.part
  return title ? topicOf(title.heading) : null
}

/** A title in one piece is as often the project's name, so it must be longer than most names. */
function wholeTitle(zones: Zone[]): string | null {
  const title = zones.find(({ role, part }) => role === 'intro' && part.depth === 1)?.part.heading
  if (title === undefined || wordsOf(title).length < MIN_SENTENCE_WORDS) return null
  const topic = topicOf(title.replace(/ (?:session )?hand[- ]?o(?:ff|ver)(?: \w+)?$/i, ''))
  return topic !== null && wordsOf(topic).length >= MIN_SENTENCE_WORDS - 1 ? topic : null
}

/** "Project: Shop, a storefront for bakeries" says more than a name or a path does. */
function describedProject(filed: Filed[]): string | null {
  const isDescription = (text: string): boolean =>
    !/^\W*\S*[/\\]/.test(text) && wordsOf(text).length > MIN_SENTENCE_WORDS
  const labelled = filed.filter(
    ({ role, line, openedAt }) => role === 'project' && line === openedAt,
  )
  return labelled.find(({ text }) => isDescription(text))?.text ?? null
}

function openingParagraph(filed: Filed[]): string | null {
  const opening = filed
    .filter(
      ({ role, kind, line, openedAt }) =>
        kind === 'prose' && (role === 'intro' || (SUMMING_UP.includes(role) && line !== openedAt)),
    )
    .filter(({ text }) => wordsOf(text).length >= MIN_SENTENCE_WORDS)
    .slice(0, MAX_OPENING_STATEMENTS)
    .find((one) => isAboutTheWork(one) && !mentions(one.text.slice(0, 40), 'handoff'))
  return opening?.text ?? null
}
