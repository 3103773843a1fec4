// Every passage and title that may say what the work is gets a score, and the best one is the goal.
import { shorten } from '../../../../shared/shorten'
import { bareHeading, fold, plain, splitLabel, withoutRemarks } from '../document/inline'
import { topicOf } from '../title-topic'
import { readDate } from '../values/dates'
import { labelRole, splitHeading, topicsOf } from '../vocabulary/headings'
import { mentions, phrasesIn, wordsOf } from '../vocabulary/phrases'
import { dateInByline } from './date'
import { type Filed, type Passage, passagesIn } from './filing'
import { namesPrompt } from './ready-prompt'
import { GOALS, UPCOMING, type Zone, type ZoneRole } from './zones'

interface Candidate {
  text: string
  score: number
}

/** By the role of a passage's heading, and of its label. A report on the work is no goal. */
const UNDER_HEADING: Partial<Record<ZoneRole, number>> = {
  goal: 11,
  summary: 9,
  context: 8,
  project: 5,
  intro: 4,
}
const AFTER_LABEL: Partial<Record<ZoneRole, number>> = {
  goal: 11,
  summary: 9,
  // In a header, "Purpose:" is as often that of the file.
  context: 5.5,
  project: 2.9,
}
const POINTS = {
  /** "Ferry is a timetable for…", where the title or a folder is called Ferry. */
  definition: 6.5,
  title: 6,
  logEntryTitle: 4.5,
  /** What stands before the word "handoff", or without it, is as often the project's name. */
  leadingTitle: 3,
  wholeTitle: 2.6,
  /** A goal under some other topic is likely that of one part of the work. It replaces the weight. */
  aside: 3.5,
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
  /^\W*(?:[\w./-]+\.md|read|use|paste|copy|start here|you|please|welcome|it is)\b|\b(?:read|see)\b.*\.md\b|\.md\b.*\.md\b/i
/** "For the next agent", "a fresh, empty chat". */
const ITS_READER =
  /\b(?:next|new|fresh|future|across)\b[\w ,*-]{0,20}\b(?:session|chat|conversation|agent|instance|developer|person)s?\b/i
const DEFINITION = /^(.{3,40}?)(?: (?:is|ist|es|est|é|è|e'|[—=-]) |\s?[是は]|[은는] )/
const THE_PROJECT = /^th(?:e|is)(?:project|repo|repository|app|application|tool|library)$/
/** "What to do next", "for the new agent", "delete when done": a title's words to its reader. */
const ADDRESSES_READER =
  /^(?:for|to|(?:what|where|how) to|(?:read|delete) (?:me|this|first|once|when|after))\b/i
const PLACEHOLDER = /^`?<[^<>]+>`?(?: — |$)/
const PATH = /^\W*\S*[/\\]/

/** `path` is the file's, whose folders tell a project's name from a topic. */
export function findGoal(filed: Filed[], zones: Zone[], path: string): string | null {
  const sections = zones.filter(({ role }) => role !== 'intro')
  const closingLine = closingLineOf(filed)
  const folders = path.split('/').slice(0, -1).map(squashed)
  const title = zones.find(({ role, part }) => role === 'intro' && part.heading !== '')
  // Under the title of a prompt, the first remark says where to paste it.
  const direction =
    title && namesPrompt(title.part.heading) ? filed.find(({ zone }) => zone === title) : undefined
  const passages = passagesIn(filed.filter((one) => one !== direction)).flatMap((passage) => {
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
  const isOwnAside = role === 'goal' && (zone.role === 'unknown' || zone.role === 'resume')
  if (isAside && (!isOwnAside || mentions(passage[0].text, 'handoff'))) return []
  const isMixed =
    isHeaded && sectionsAbove > 0 && labelRole(splitHeading(zone.part.heading).subject) === null
  // "Scope and housekeeping" is about its other topic.
  if (isMixed && topicsOf(zone.part.heading)[0]?.isWhole) return []
  const text = GOALS.includes(role)
    ? statedText(passage, sectionsAbove === 0, isClosing)
    : passage.slice(0, role === 'intro' ? MAX_OPENING_STATEMENTS : 1).find(isDescription)?.text
  if (!text) return []
  const forPlace = Math.max(sectionsAbove * POINTS.perSection, POINTS.maxForPlace)
  const score =
    (isAside ? POINTS.aside : weight + forPlace) +
    (zone.linesBehind > 0 ? POINTS.belowOlderEntries : 0) +
    (isClosing && !isAside ? POINTS.closing : 0) +
    (isMixed ? POINTS.mixedHeading : 0)
  return score > 0 ? [{ text, score }] : []
}

/** A full sentence, or else the passage's first few items. */
function statedText(passage: Passage, opensFile: boolean, isClosing: boolean): string | undefined {
  const stated = passage.filter(({ kind, text }) => kind !== 'code' && !PLACEHOLDER.test(text))
  const first = stated.slice(0, MAX_OPENING_STATEMENTS).find((one) => {
    if (one.role === 'goal') return !mentions(one.text.slice(0, 40), 'aboutTheFile')
    if (one.line === one.openedAt) return !isAboutTheFile(one.text)
    return isAboutTheWork(one) || (opensFile && namesScope(one))
  })
  if (!first || (first.kind === 'row' && first.line !== first.openedAt)) return undefined
  if (first.kind === 'prose' && wordsOf(first.text).length >= MIN_SENTENCE_WORDS * 2)
    return first.text
  // A summary that is a closing list, or has only subheadings, recounts what was done.
  const isRecount = isClosing
    ? stated.length > 1
    : first.kind !== 'prose' && first.line >= (first.zone.part.parts[0]?.line ?? Infinity)
  if (first.role === 'summary' && isRecount) return undefined
  return joined(stated.slice(stated.indexOf(first)).map(({ text }) => text))
}

const joined = (texts: string[]): string =>
  texts
    .slice(0, MAX_GOAL_ITEMS)
    .reduce((all, text) => `${all}${/[.。:：]\**$/.test(all) ? '' : ';'} ${text}`)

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
  return (
    !/^\S+ <?https?:/.test(text) && isAboutTheWork(one) && !mentions(text.slice(0, 40), 'handoff')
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
    const [, written = ''] = DEFINITION.exec(plain(one.text)) ?? []
    const subject = squashed(written)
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
    const isTheProject =
      THE_PROJECT.test(subject) ||
      labelRole(/^[a-z]{1,3} (\S+)$/i.exec(written)?.[1] ?? '') === 'project'
    const isDefinition = isProject || opensWithName || isTheProject
    return one.kind === 'prose' && isDefinition && isAboutTheWork(one)
  })
  return definition ? [{ text: definition.text, score: POINTS.definition }] : []
}

function fromTitle({ role, part: { heading, depth } }: Zone, folders: string[]): Candidate[] {
  if (role !== 'intro') return []
  const isNote =
    mentions(heading, 'handoff') || labelRole(splitHeading(heading).subject) === 'nextSession'
  const topic = isNote ? topicOf(heading) : null
  const isLeading = topic !== null && bareHeading(heading).startsWith(topic.slice(0, 4))
  const whole = topicOf(
    heading.replace(/ (?:& |and )?(?:session )?hand[- ]?o(?:ff|ver)(?: \w+)?$/i, ''),
  )
  const isLong =
    depth === 1 &&
    wordsOf(whole?.replace(/[\w.]*\d\S*|_/g, '') ?? '').length >= MIN_SENTENCE_WORDS - 1
  const topics = [
    {
      text: isLeading && !isLong ? null : topic,
      score: isLeading ? POINTS.leadingTitle : POINTS.title,
    },
    {
      text: !isLeading && readDate(heading, 1, []) && topicOf(heading),
      score: POINTS.logEntryTitle,
    },
    { text: isLong ? whole : null, score: POINTS.wholeTitle },
  ]
  return topics.flatMap(({ text, score }) => {
    // A title may name the project or its reader instead of the work.
    if (
      !text ||
      ADDRESSES_READER.test(text) ||
      ITS_READER.test(withoutRemarks(text)) ||
      mentions(text, 'aboutTheFile')
    )
      return []
    if (folders.some((folder) => folder.endsWith(squashed(text)))) return []
    const words = wordsOf(text).filter((word) => !/^[a-z]$/.test(word))
    const named = words.filter((word) =>
      folders
        .slice(-2)
        .some((folder) =>
          word.length > 2 ? folder.includes(word) : word.length === 2 && folder.startsWith(word),
        ),
    )
    return named.length * 2 >= words.length ? [] : [{ text, score }]
  })
}
