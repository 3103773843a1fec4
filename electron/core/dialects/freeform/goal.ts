// Every passage and title that may say what the work is gets a score, and the best one is the goal.
import { shorten } from '../../../../shared/shorten'
import { bareHeading, fold, plain, splitLabel } from '../document/inline'
import { topicOf } from '../title-topic'
import { readDate } from '../values/dates'
import { labelRole, splitHeading, topicsOf } from '../vocabulary/headings'
import { mentions, wordsOf } from '../vocabulary/phrases'
import { type Filed, type Passage, passagesIn } from './filing'
import { GOALS, UPCOMING, type Zone, type ZoneRole } from './zones'

interface Candidate {
  text: string
  score: number
}

/** By the role of a passage's heading, and of its label. */
const UNDER_HEADING: Partial<Record<ZoneRole, number>> = {
  goal: 11,
  summary: 9,
  context: 8,
  project: 5,
  intro: 4,
  done: 2.5,
  state: 2,
  unknown: 1,
}
const AFTER_LABEL: Partial<Record<ZoneRole, number>> = {
  goal: 11,
  summary: 9,
  // In a header, "Purpose:" is as often that of the file.
  context: 5.5,
  project: 2,
  done: 0.5,
}
const POINTS = {
  /** "Ferry is a timetable for…", where the title or a folder is called Ferry. */
  definition: 6.5,
  title: 6,
  logEntryTitle: 4.5,
  /** What stands before the word "handoff", or without it, is as often the project's name. */
  leadingTitle: 3,
  wholeTitle: 1,
  /** Each section above a passage makes it likelier to be about one topic. */
  perSection: -0.5,
  belowOlderEntries: -5,
  /** Past the first section, a heading that says more than "Context" or "Status". */
  mixedHeading: -5,
  maxForPlace: -3.5,
  /** What follows the work to come closes a note: a recap, or things to keep in mind. */
  closing: -1.5,
}

const MAX_GOAL_LENGTH = 600
const MAX_GOAL_ITEMS = 5
/** A section says what the work is near its start, or not at all. */
const MAX_OPENING_STATEMENTS = 3
const MAX_DEFINITION_PLACE = 25
const MIN_SENTENCE_WORDS = 4
const MAX_VALUE_WORDS = 10
/** A sentence that opens with a document, sends its reader to one, or tells them what to do. */
const POINTER =
  /^\W*(?:[\w./-]+\.md|read|paste|copy|start here|you|please|welcome)\b|\b(?:read|see)\b.*\.md\b|\.md\b.*\.md\b/i
/** "For the next agent", "a fresh, empty chat". */
const ITS_READER =
  /\b(?:next|new|fresh|future|across)\b[\w ,*-]{0,20}\b(?:session|chat|conversation|agent)s?\b/i
const DEFINITION = /^(.{3,40}?)(?: (?:is|ist|es|est|é|è|—|-) |\s?[是は]|[은는] )/
const PLACEHOLDER = /^`?<[^<>]+>`?$/
const PATH = /^\W*\S*[/\\]/

/** `path` is the file's, whose folders tell a project's name from a topic. */
export function findGoal(filed: Filed[], zones: Zone[], path: string): string | null {
  const sections = zones.filter(({ role }) => role !== 'intro')
  const closingLine = closingLineOf(filed)
  const folders = path.split('/').slice(0, -1).map(squashed)
  const names = [...folders, squashed(zones[1]?.part.heading ?? '')]
  const passages = passagesIn(filed).flatMap((passage) => {
    const [{ zone, line }] = passage
    return fromPassage(passage, Math.max(sections.indexOf(zone), 0), line > closingLine)
  })
  const [best] = [
    ...passages,
    ...fromDefinition(filed, names),
    ...zones.flatMap((zone) => fromTitle(zone, folders)),
  ]
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
  return best ? shorten(best.text, MAX_GOAL_LENGTH) : null
}

function closingLineOf(filed: Filed[]): number {
  const doneLine = filed.find(({ role }) => role === 'done')?.line ?? Infinity
  const closing = filed.find(
    ({ role, line, zone }) =>
      role === zone.role && (role === 'next' || (UPCOMING.includes(role) && line > doneLine)),
  )
  return closing?.line ?? Infinity
}

function fromPassage(passage: Passage, sectionsAbove: number, isClosing: boolean): Candidate[] {
  const [{ role, zone, isAside, openedAt }] = passage
  const isHeaded = openedAt === zone.part.line
  const weight =
    isHeaded || (GOALS.includes(role) && GOALS.includes(zone.role))
      ? UNDER_HEADING[role]
      : AFTER_LABEL[role]
  if (weight === undefined || isAside || (isClosing && role === 'context')) return []
  const isMixed =
    isHeaded && sectionsAbove > 0 && labelRole(splitHeading(zone.part.heading).subject) === null
  // "Scope and housekeeping" is about its other topic.
  if (isMixed && topicsOf(zone.part.heading)[0]?.isWhole) return []
  const text = GOALS.includes(role)
    ? statedText(passage, sectionsAbove === 0)
    : passage.slice(0, role === 'intro' ? MAX_OPENING_STATEMENTS : 1).find(isDescription)?.text
  const forPlace = Math.max(sectionsAbove * POINTS.perSection, POINTS.maxForPlace)
  const score =
    weight +
    forPlace +
    (zone.linesBehind > 0 ? POINTS.belowOlderEntries : 0) +
    (isClosing ? POINTS.closing : 0) +
    (isMixed ? POINTS.mixedHeading : 0)
  return text ? [{ text, score }] : []
}

/** A full sentence, or else the passage's first few items. */
function statedText(passage: Passage, opensFile: boolean): string | undefined {
  const stated = passage.filter(({ kind, text }) => kind !== 'code' && !PLACEHOLDER.test(text))
  const first = stated.slice(0, MAX_OPENING_STATEMENTS).find((one) => {
    if (one.role === 'goal') return true
    if (one.line === one.openedAt) return !isAboutTheFile(one.text)
    return isAboutTheWork(one) || (opensFile && namesScope(one))
  })
  if (!first || (first.kind === 'row' && first.line !== first.openedAt)) return undefined
  if (first.kind === 'prose' && wordsOf(first.text).length >= MIN_SENTENCE_WORDS * 2)
    return first.text
  return stated
    .slice(stated.indexOf(first))
    .slice(0, MAX_GOAL_ITEMS)
    .map(({ text }) => text)
    .reduce((all, text) => `${all}${/[.。:：]\**$/.test(all) ? '' : ';'} ${text}`)
}

/** Under a first heading such as "Scope", even "This handoff covers the importer" names the work. */
const namesScope = ({ role, kind, text }: Filed): boolean =>
  role === 'context' && kind === 'prose' && /^this \w+ (?!is\b)/i.test(text) && !POINTER.test(text)

/** Where nothing announces a goal, only a sentence about the work will do. */
function isDescription(one: Filed): boolean {
  const { role, kind, text, line, openedAt } = one
  const words = wordsOf(text).length
  if (role === 'project') return !PATH.test(text) && words > MIN_SENTENCE_WORDS && !splitLabel(text)
  if (kind !== 'prose' || words < MIN_SENTENCE_WORDS) return false
  if (line === openedAt) return true
  const isSentence = /[.。]\**(?: |$)|。/.test(text) && words >= MIN_SENTENCE_WORDS * 2
  return (
    (role !== 'unknown' || isSentence) &&
    isAboutTheWork(one) &&
    !mentions(text.slice(0, 40), 'handoff')
  )
}

function isAboutTheFile(text: string): boolean {
  // A short first sentence is only the start of its thought.
  const [opening = ''] = /^.{0,40}.*?(?:[.!] |。|$)/s.exec(text.slice(0, 160)) ?? []
  return mentions(opening, 'aboutTheFile') || POINTER.test(opening) || ITS_READER.test(opening)
}

/** Not a field such as "Stack: React", a line with the date, or advice on reading the file. */
function isAboutTheWork({ role, text, line }: Filed): boolean {
  const { label, value = '' } = splitLabel(text) ?? {}
  // "Shop: a storefront for…" is a sentence.
  const isSentence = labelRole(label ?? '') === null && wordsOf(value).length > MAX_VALUE_WORDS
  const isShortLabel =
    label !== undefined && label.split(' ').length <= 2 && wordsOf(label).length <= 5
  const isField =
    text.startsWith('**') && role !== 'context' ? label !== undefined : isShortLabel && !isSentence
  return !isField && !isAboutTheFile(text) && readDate(text.slice(0, 40), line, []) === null
}

const squashed = (text: string): string => fold(text).replaceAll(' ', '')

function fromDefinition(filed: Filed[], names: string[]): Candidate[] {
  const definition = filed.slice(0, MAX_DEFINITION_PLACE).find((one) => {
    const subject = squashed(DEFINITION.exec(plain(one.text))?.[1] ?? '')
    const isProject = subject.length > 2 && names.some((name) => name.includes(subject))
    return one.kind === 'prose' && isProject && isAboutTheWork(one)
  })
  return definition ? [{ text: definition.text, score: POINTS.definition }] : []
}

function fromTitle({ role, part: { heading, depth } }: Zone, folders: string[]): Candidate[] {
  if (role !== 'intro') return []
  const topic = mentions(heading, 'handoff') ? topicOf(heading) : null
  const isLeading = topic !== null && bareHeading(heading).startsWith(topic.slice(0, 4))
  const whole = topicOf(heading.replace(/ (?:session )?hand[- ]?o(?:ff|ver)(?: \w+)?$/i, ''))
  const isLong =
    depth === 1 &&
    wordsOf(whole?.replace(/[\w.]*\d\S*|_/g, '') ?? '').length >= MIN_SENTENCE_WORDS - 1
  const topics = [
    {
      text: isLeading && !isLong ? null : topic,
      score: isLeading ? POINTS.leadingTitle : POINTS.title,
    },
    { text: readDate(heading, 1, []) && topicOf(heading), score: POINTS.logEntryTitle },
    { text: isLong ? whole : null, score: POINTS.wholeTitle },
  ]
  // A title may name the project or its reader instead of the work.
  const isName = (topic: string): boolean =>
    /^(?:for|to) /i.test(topic) || folders.some((folder) => folder.endsWith(squashed(topic)))
  return topics.flatMap(({ text, score }) => (text && !isName(text) ? [{ text, score }] : []))
}
