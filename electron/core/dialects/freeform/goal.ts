import { shorten } from '../../../../shared/shorten'
import { fold, splitLabel } from '../document/inline'
import { topicOf } from '../title-topic'
import { readDate } from '../values/dates'
import { labelRole, splitHeading } from '../vocabulary/headings'
import { mentions, wordsOf } from '../vocabulary/phrases'
import { SINGLE_VALUE_ROLES } from '../vocabulary/roles'
import { datedPhrase } from './date'
import type { Filed } from './filing'
import { UPCOMING, type Zone, type ZoneRole } from './zones'

const MAX_GOAL_LENGTH = 600
const MAX_GOAL_ITEMS = 5
/** A section says what the work is near its start, or not at all. */
const MAX_OPENING_STATEMENTS = 3
const MIN_SENTENCE_WORDS = 4
/** Prose under these headings tends to say what the session was about. */
const SUMMING_UP: ZoneRole[] = ['state', 'done']
const MAX_VALUE_WORDS = 12
const MAX_POINTER_LENGTH = 200
/** A sentence that opens with a document, or sends its reader to one. */
const POINTER = /^\W*[\w./-]+\.md\b|\b(?:read|see)\b.*\.md\b/i
const PATH = /^\W*\S*[/\\]/

const squashed = (text: string): string => fold(text).replaceAll(' ', '')

/** A stated goal or summary, else the context, a heading's topic or how the file opens. */
export function goalOf(filed: Filed[], zones: Zone[], path: string): string | null {
  const folders = path.split('/').slice(0, -1).map(squashed)
  // A title may name the project or its reader instead of the work.
  const unlessName = (topic: string | null): string | null =>
    topic === null ||
    /^(?:for|to) /i.test(topic) ||
    folders.some((one) => one.endsWith(squashed(topic)))
      ? null
      : topic
  const opening = withoutClosing(filed)
  const goal =
    statedAs('goal', filed) ??
    statedAs('summary', opening) ??
    statedAs('context', plainlyHeaded(opening, zones)) ??
    statedAs('summary', filed) ??
    unlessName(topicOfTitle(zones)) ??
    statedAs(
      'project',
      filed.filter(
        ({ line, openedAt, text }) => line !== openedAt && !splitLabel(text) && !PATH.test(text),
      ),
    ) ??
    openingPurpose(filed) ??
    unlessName(topicOfLogEntry(zones)) ??
    openingParagraph(filed) ??
    describedProject(filed) ??
    firstSectionsLead(filed, zones) ??
    unlessName(wholeTitle(zones)) ??
    reportedWork(filed)
  return goal && shorten(goal, MAX_GOAL_LENGTH)
}

/** Under a first heading such as "Purpose", even "This handoff covers the importer" names the work. */
function openingPurpose(filed: Filed[]): string | null {
  const first = filed.find(({ role, line, openedAt }) => role !== 'intro' && line !== openedAt)
  if (first?.role !== 'context' || first.kind !== 'prose') return null
  return POINTER.test(first.text) || splitLabel(first.text) ? null : first.text
}

/** What follows the work to come closes a note: a recap, or things to keep in mind. */
function withoutClosing(filed: Filed[]): Filed[] {
  const doneAt = filed.findIndex(({ role }) => role === 'done')
  const closingAt = filed.findIndex(
    ({ role, kind, line, openedAt }, at) =>
      // A field such as "Next phase:" in the header closes nothing.
      (line !== openedAt || kind === 'heading') &&
      (role === 'next' || (UPCOMING.includes(role) && doneAt >= 0 && at > doneAt)),
  )
  return closingAt < 0 ? filed : filed.slice(0, closingAt)
}

/** Past the first context, one under "Scope and housekeeping" is about its other topic. */
function plainlyHeaded(filed: Filed[], zones: Zone[]): Filed[] {
  const mixed = zones
    .filter(({ role }) => role === 'context')
    .filter(({ part }, at) => at > 0 && labelRole(splitHeading(part.heading).subject) === null)
    .map(({ part }) => part.line)
  return filed.filter(({ openedAt }) => !mixed.includes(openedAt))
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

/** "2 May — Faster imports", over the newest entry of a running log. */
function topicOfLogEntry(zones: Zone[]): string | null {
  const entry = zones.find(
    ({ role, part }) => role === 'intro' && part.depth > 1 && readDate(part.heading, 1, []),
  )
  return entry ? topicOf(entry.part.heading) : null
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
    !PATH.test(text) && wordsOf(text).length > MIN_SENTENCE_WORDS
  const labelled = filed.filter(
    ({ role, line, openedAt }) => role === 'project' && line === openedAt,
  )
  return labelled.find(({ text }) => isDescription(text))?.text ?? null
}

/** Prose under the title, or at the head of a section that sums up. Below a list it is a remark. */
function openingParagraph(filed: Filed[]): string | null {
  const isAtHead = ({ line, openedAt }: Filed): boolean =>
    line !== openedAt &&
    !filed.some((one) => one.openedAt === openedAt && one.line < line && one.kind !== 'prose')
  const opening = filed
    .filter(
      (one) =>
        one.kind === 'prose' &&
        (one.role === 'intro' || (SUMMING_UP.includes(one.role) && isAtHead(one))),
    )
    .filter(({ text }) => wordsOf(text).length >= MIN_SENTENCE_WORDS)
    .slice(0, MAX_OPENING_STATEMENTS)
    .find(describesWork)
  return opening?.text ?? null
}

/** In any language, a paragraph that names several documents is a reading list. */
const describesWork = (one: Filed): boolean =>
  isAboutTheWork(one) &&
  !mentions(one.text.slice(0, 40), 'handoff') &&
  (one.text.slice(0, MAX_POINTER_LENGTH).match(/\.md\b/g) ?? []).length < 2

/** A first section that opens with a full sentence introduces the work, whatever its heading. */
function firstSectionsLead(filed: Filed[], zones: Zone[]): string | null {
  const first = zones.find(({ role }) => role !== 'intro')
  const lead = filed.find(({ openedAt }) => openedAt === first?.part.line)
  if (lead?.role !== 'unknown' || lead.kind !== 'prose') return null
  const [block] = first?.part.blocks ?? []
  const isSentence =
    block?.kind === 'paragraph' &&
    /[.。]\**(?: |$)|。/.test(lead.text) &&
    wordsOf(lead.text).length >= MIN_SENTENCE_WORDS * 2
  return isSentence && describesWork(lead) ? lead.text : null
}

/** "Accomplished: rewrote the importer", in a note that is only a few such fields. */
function reportedWork(filed: Filed[]): string | null {
  const first = filed.find(({ role }) => !SINGLE_VALUE_ROLES.some((one) => one === role))
  const isReport = first?.role === 'done' && first.kind === 'prose' && first.line === first.openedAt
  return isReport && wordsOf(first.text).length >= MIN_SENTENCE_WORDS ? first.text : null
}
