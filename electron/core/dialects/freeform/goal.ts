// Every passage and title that may say what the work is gets a score, and the best one is the goal.
import { shorten } from '../../../../shared/shorten'
import { bareHeading, fold, plain, splitLabel, withoutNumber } from '../document/inline'
import type { Part } from '../document/model'
import { topicOf } from '../title-topic'
import { readDate } from '../values/dates'
import { labelRole, splitHeading, topicsOf } from '../vocabulary/headings'
import { mentions, phrasesIn, wordsOf } from '../vocabulary/phrases'
import { SINGLE_VALUE_ROLES } from '../vocabulary/roles'
import { dateInByline } from './date'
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
  partial: 3,
  done: 2.9,
  state: 2.5,
  stateAndNext: 2.5,
  unknown: 1,
}
const AFTER_LABEL: Partial<Record<ZoneRole, number>> = {
  goal: 11,
  summary: 9,
  // In a header, "Purpose:" is as often that of the file.
  context: 5.5,
  project: 2.9,
  state: 2.8,
  done: 1.5,
}
const POINTS = {
  /** "Ferry is a timetable for…", where the title or a folder is called Ferry. */
  definition: 6.5,
  title: 6,
  logEntryTitle: 4.5,
  /** What stands before the word "handoff", or without it, is as often the project's name. */
  leadingTitle: 3,
  wholeTitle: 2.6,
  /** A title that says little more than the name of the project's folder. */
  nameTitle: 0.1,
  /** A goal under some other topic is likely that of one part of the work. It replaces the weight. */
  aside: 1,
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
/** A report may first list where the work is kept. */
const MAX_REPORT_LINES = 12
const MAX_DEFINITION_PLACE = 25
const MIN_SENTENCE_WORDS = 4
const MAX_VALUE_WORDS = 10
/** A sentence that opens with a document, sends its reader to one, or tells them what to do. */
const POINTER =
  /^\W*(?:[\w./-]+\.md|read|use|paste|copy|start here|you|please|welcome|it is)\b|\b(?:read|see)\b.*\.md\b|\.md\b.*\.md\b/i
/** "For the next agent", "a fresh, empty chat". */
const ITS_READER =
  /\b(?:next|new|fresh|future|across)\b[\w ,*-]{0,20}\b(?:session|chat|conversation|agent|instance|developer|person)s?\b/i
const DEFINITION = /^(.{3,40}?)(?: (?:is|ist|es|est|é|è|[—=-]) |\s?[是は]|[은는] )/
const THE_PROJECT = /^th(?:e|is)(?:project|repo|repository|app|application|tool|library)$/
const PLACEHOLDER = /^`?<[^<>]+>`?(?: — |$)/
/** A heading up to its colon or dash, with any remark in brackets. */
const SUBJECT = /^(?:[(（][^()（）]*[)）]|[^:：—–])*/
const PATH = /^\W*\S*[/\\]/
/** Where the work is kept and whether it passes, which does not say what it is. */
const HOUSEKEEPING =
  /\b(?:branch|commits?|committed|push(?:ed)?|origin|working tree|git|test suite|CI|repo)\b|`(?:main|master)`|https?:|\b(?=[a-f]*\d)[\da-f]{7,}\b/i
/** The sections that tell what was worked on, where nothing says what for. */
const REPORTS: ZoneRole[] = ['state', 'stateAndNext', 'partial', 'done']

/** `path` is the file's, whose folders tell a project's name from a topic. */
export function findGoal(filed: Filed[], zones: Zone[], path: string): string | null {
  const sections = zones.filter(({ role }) => role !== 'intro')
  const closingLine = closingLineOf(filed)
  const folders = path.split('/').slice(0, -1).map(squashed)
  const title = zones.find(({ role, part }) => role === 'intro' && part.heading !== '')
  const passages = passagesIn(filed).flatMap((passage) => {
    const [{ zone, line }] = passage
    return fromPassage(passage, Math.max(sections.indexOf(zone), 0), line > closingLine)
  })
  const [best] = [
    ...passages,
    ...fromDefinition(filed, title?.part.heading ?? '', folders),
    ...zones.flatMap((zone) => fromTitle(zone, folders)),
  ].sort((a, b) => b.score - a.score)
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
  if (weight === undefined || (isClosing && role === 'context')) return []
  if (isAside && (role !== 'goal' || zone.role !== 'unknown')) return []
  const isMixed =
    isHeaded && sectionsAbove > 0 && labelRole(splitHeading(zone.part.heading).subject) === null
  // "Scope and housekeeping" is about its other topic.
  if (isMixed && topicsOf(zone.part.heading)[0]?.isWhole) return []
  const text = GOALS.includes(role)
    ? statedText(passage, sectionsAbove === 0)
    : REPORTS.includes(role)
      ? reportedWork(passage, isHeaded)
      : passage.slice(0, role === 'intro' ? MAX_OPENING_STATEMENTS : 1).find(isDescription)?.text
  if (!text) return []
  const forPlace = Math.max(sectionsAbove * POINTS.perSection, POINTS.maxForPlace)
  const score =
    (isAside ? POINTS.aside : weight + forPlace) +
    (zone.linesBehind > 0 ? POINTS.belowOlderEntries : 0) +
    (isClosing ? POINTS.closing : 0) +
    (isMixed && !REPORTS.includes(role) ? POINTS.mixedHeading : 0)
  return score > 0 ? [{ text, score }] : []
}

/** A full sentence, or else the passage's first few items. */
function statedText(passage: Passage, opensFile: boolean): string | undefined {
  const stated = passage.filter(({ kind, text }) => kind !== 'code' && !PLACEHOLDER.test(text))
  const first = stated.slice(0, MAX_OPENING_STATEMENTS).find((one) => {
    if (one.role === 'goal') return !mentions(one.text.slice(0, 40), 'aboutTheFile')
    if (one.line === one.openedAt) return !isAboutTheFile(one.text)
    return isAboutTheWork(one) || (opensFile && namesScope(one))
  })
  if (!first || (first.kind === 'row' && first.line !== first.openedAt)) return undefined
  if (first.kind === 'prose' && wordsOf(first.text).length >= MIN_SENTENCE_WORDS * 2)
    return first.text
  return joined(stated.slice(stated.indexOf(first)).map(({ text }) => text))
}

const joined = (texts: string[]): string =>
  texts
    .slice(0, MAX_GOAL_ITEMS)
    .reduce((all, text) => `${all}${/[.。:：]\**$/.test(all) ? '' : ';'} ${text}`)

/** What a report's heading states, then its first statement on the work or the topics under it. */
function reportedWork(passage: Passage, isHeaded: boolean): string | undefined {
  const [{ role, zone }] = passage
  // Items that a mark took out of another section are a sample of it, and no report.
  if (isHeaded && role !== zone.role) return undefined
  const { heading, parts } = zone.part
  const headline = isHeaded ? topicOf(heading.replace(SUBJECT, '')) : null
  const topics = isHeaded && role !== 'state' ? topicsUnder(zone.part) : []
  // What stands under a subheading speaks of that topic alone.
  const end = isHeaded && (role === 'state' || topics.length > 0) ? parts[0]?.line : undefined
  const reports = passage.filter((one) => one.line < (end ?? Infinity) && isReport(one))
  // An item of finished work is a detail, as is any but the first item on the state.
  const lead = reports.find(
    (one, at) =>
      (one.kind === 'prose' || (at === 0 && role !== 'done')) &&
      ownWords(one.text) >= MIN_SENTENCE_WORDS,
  )
  const texts = [headline ?? [], lead?.text ?? topics].flat()
  return texts.length > 0 ? joined(texts) : undefined
}

const topicsUnder = ({ parts }: Part): string[] =>
  parts.flatMap((part) => topicOf(withoutNumber(part.heading)) ?? topicsUnder(part))

/** Without its label, its code and its numbers. */
const ownWords = (text: string): number =>
  wordsOf((splitLabel(text)?.value ?? text).replace(/`[^`]*`|\S*\d\S*/g, '')).length

function isReport({ kind, role, text, line, openedAt }: Filed): boolean {
  const { label } = splitLabel(text) ?? {}
  // Under "Status", a line such as "Server: running" is one reading among many.
  const isReading =
    label !== undefined && role === 'state' && line !== openedAt && wordsOf(label).length <= 3
  const isField =
    SINGLE_VALUE_ROLES.some((one) => one === labelRole(label ?? '')) ||
    (isReading &&
      (ownWords(text) <= MAX_VALUE_WORDS || (kind === 'bullet' && !label.includes(' '))))
  return (
    kind !== 'code' &&
    kind !== 'row' &&
    line - openedAt <= MAX_REPORT_LINES &&
    !isField &&
    !isHousekeeping(text) &&
    !isAboutTheFile(text) &&
    !isDateline(text, line)
  )
}

const isHousekeeping = (text: string): boolean =>
  HOUSEKEEPING.test(
    text
      .slice(0, 60)
      .split(/[.;] |。/, 1)
      .join(''),
  )

const isDateline = (text: string, line: number): boolean =>
  !text.startsWith('**') &&
  dateInByline({ text, line }).some((date) => readDate(date.text, line, []) !== null)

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
    !/^\S+ <?https?:/.test(text) &&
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
  const isDated = readDate(text.slice(0, 40), line, []) !== null || isDateline(text, line)
  return !isField && !isAboutTheFile(text) && !isDated
}

const squashed = (text: string): string => fold(text).replaceAll(' ', '')

function fromDefinition(filed: Filed[], title: string, folders: string[]): Candidate[] {
  const names = [...folders, squashed(title)]
  const ownNames = [...folders.slice(-2), squashed(title.split(/[:：|—–]| - /)[0] ?? '')]
  const definition = filed.slice(0, MAX_DEFINITION_PLACE).find((one) => {
    const subject = squashed(DEFINITION.exec(plain(one.text))?.[1] ?? '')
    const isProject = subject.length > 2 && names.some((name) => name.includes(subject))
    // In a language whose verbs are not known, a sentence that opens with the name will do.
    const words = wordsOf(one.text)
    const [first = ''] = words
    const opensWithName =
      first.length > 2 &&
      ownNames.includes(first) &&
      wordsOf(title).includes(first) &&
      phrasesIn([first]).length === 0 &&
      words.length >= MIN_SENTENCE_WORDS * 2
    const isDefinition = isProject || opensWithName || THE_PROJECT.test(subject)
    return one.kind === 'prose' && isDefinition && isAboutTheWork(one)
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
  return topics.flatMap(({ text, score }) => {
    // A title may name the project or its reader instead of the work.
    if (!text || /^(?:for|to) /i.test(text)) return []
    if (folders.some((folder) => folder.endsWith(squashed(text)))) return []
    const words = wordsOf(text)
    const named = words.filter(
      (word) => word.length > 2 && folders.slice(-2).some((folder) => folder.includes(word)),
    )
    return [{ text, score: named.length * 2 >= words.length ? POINTS.nameTitle : score }]
  })
}
