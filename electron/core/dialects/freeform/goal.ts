// What may say what the work is: a title's topic, or a statement near the start of its section.
import { shorten } from '../../../../shared/shorten'
import { bareHeading, fold, splitLabel } from '../document/inline'
import { topicOf } from '../title-topic'
import { readDate } from '../values/dates'
import { wordsOf } from '../vocabulary/find-phrases'
import { labelRole, splitHeading } from '../vocabulary/headings'
import { mentions, phrasesIn } from '../vocabulary/phrases'
import { atLeast, type Candidate, cluesIf } from './choose'
import type { Filed } from './filing'
import { LATE, type Run, titleZoneOf } from './runs'
import { lengthOf, listsIn, statementClues } from './wording-clues'
import { GOALS, UPCOMING, type Zone, type ZoneRole } from './zones'

const MAX_GOAL_LENGTH = 600
const OPENING_SECTIONS = 4
const HEADER_LINES = 15
const MAX_GOAL_ITEMS = 5
const MAX_ITEMS_ABOVE = { plain: 3, labelled: 12 }
const NEVER_A_GOAL: ZoneRole[] = [
  'branch',
  'head',
  'failedApproaches',
  'cautions',
  'files',
  'questions',
  'decisions',
]
const PLACEHOLDER = /^`?<[^<>]+>`?(?: — |$)|^\P{L}*$/u
/** Speaks of the file, but names the work too. */
const NAMES_SCOPE = /^this (?:\w+ ){1,2}covers\b/i
const ITS_READER = /\b(?:next|new|fresh|future) (?:\w+ )?(?:session|chat|conversation|agent)s?\b/i
const CLOSING_HANDOFF = / (?:& |and )?(?:session )?hand[- ]?o(?:ff|ver)\b(?: \w+)?/i

/** What the project may be called. */
interface Names {
  folders: string[]
  titleWords: string[]
}

const squashed = (text: string): string => fold(text).replaceAll(' ', '')

/** `path` is the file's, whose folders tell a project's name from a topic. */
export function goalCandidates(runs: Run[], zones: Zone[], path: string): Candidate<string>[] {
  const names: Names = {
    folders: path.split('/').slice(-4, -1).map(squashed).filter(isName),
    titleWords: wordsOf(titleZoneOf(zones)?.part.heading ?? '').filter(isName),
  }
  const stated = runs.find(isStatedGoal)
  if (stated) return fromRun(stated, names).slice(0, 1)
  const closingRemarks = closingContextOf(zones)
  const none = { value: null, clues: ['none', ...atLeast('none: runs', runs.length, 5, 15, 40)] }
  return [
    ...(opensWithSummary(runs, zones) ? [] : [none]),
    ...zones
      .filter(({ role }) => role === 'intro')
      .flatMap((zone) => fromTitle(zone, zone === titleZoneOf(zones), names, path)),
    ...runs
      .filter(({ clues, items }) => !clues.includes(LATE) && items[0].zone !== closingRemarks)
      .flatMap((run) => fromRun(run, names)),
  ]
}

/** A "Context" that ends the note, below its next steps, holds things to keep in mind. */
function closingContextOf(zones: Zone[]): Zone | undefined {
  const last = zones.at(-1)
  return last?.role === 'context' && zones.some(({ role }) => role === 'next') ? last : undefined
}

const isName = (word: string): boolean =>
  word.length > 2 && phrasesIn([word]).length === 0 && !/^(?:docs?|claude)$/.test(word)

/** A stated goal may name a file or an entry point, as long as that is not its subject. */
const isAboutTheFile = (text: string, role: ZoneRole): boolean =>
  phrasesIn(wordsOf(text.slice(0, 40))).some(
    ({ name, start }) => name === 'aboutTheFile' && (role !== 'goal' || start < 2),
  )

const canBeGoal = ({ role, kind, text }: Filed): boolean =>
  !NEVER_A_GOAL.includes(role) &&
  kind !== 'code' &&
  !PLACEHOLDER.test(text) &&
  (!isAboutTheFile(text, role) || NAMES_SCOPE.test(text))

/** What the file itself calls its goal outranks every guess. */
function isStatedGoal({ items: [first], passage }: Run): boolean {
  return (
    first === passage[0] &&
    first.role === 'goal' &&
    !first.isAside &&
    first.zone.linesBehind === 0 &&
    (first.zone.role === 'goal' || isHeaderField(first)) &&
    canBeGoal(first)
  )
}

/** Such a file has a goal, although its title or another sentence may say it better. */
function opensWithSummary(runs: Run[], zones: Zone[]): boolean {
  const sections = zones.filter(({ role }) => role !== 'intro').slice(0, OPENING_SECTIONS)
  const stepsAt = runs.findIndex(({ items }) => UPCOMING.includes(items[0].zone.role))
  return runs.slice(0, stepsAt === -1 ? undefined : stepsAt).some(({ items: [first], passage }) => {
    const { role, zone, isAside, kind, openedAt } = first
    const isHeaded =
      sections.includes(zone) &&
      openedAt === zone.part.line &&
      kind === 'prose' &&
      labelRole(zone.part.heading) === role
    const isLabelled = role === 'summary' && isHeaderField(first)
    return (
      GOALS.includes(role) &&
      first === passage[0] &&
      !isAside &&
      canBeGoal(first) &&
      (isHeaded || isLabelled)
    )
  })
}

/** A purpose that speaks of the handoff or its reader may be that of the file. */
const isHeaderField = ({ role, zone, line, text }: Filed): boolean =>
  (zone.role === 'intro' || (role === 'goal' && zone.role === 'state')) &&
  line - zone.part.line < HEADER_LINES &&
  !(role === 'goal'
    ? mentions(text, 'handoff') || ITS_READER.test(text)
    : listsIn(text).includes('hint meta'))

function fromRun({ items, passage, clues }: Run, names: Names): Candidate<string>[] {
  return items.slice(0, MAX_ITEMS_ABOVE.labelled).flatMap((one, at) => {
    if (!canBeGoal(one) || (at >= MAX_ITEMS_ABOVE.plain && !splitLabel(one.text))) return []
    const opening = one.text.slice(0, 60)
    const isShort = one.kind !== 'row' && (one.kind !== 'prose' || lengthOf(one.text) < 8)
    const said = isShort && GOALS.includes(one.role) ? passage.slice(passage.indexOf(one)) : [one]
    return {
      value: joined(said.filter(canBeGoal)),
      clues: [
        ...clues,
        ...statementClues(one.text),
        ...atLeast('items above', at, 1, 2),
        ...cluesIf({
          "opens with the folder's name": names.folders.some((name) =>
            squashed(opening).includes(name),
          ),
          "heading has the project's name":
            one.zone.role !== 'intro' &&
            wordsOf(one.zone.part.heading).some((word) => names.titleWords.includes(word)),
          'names its scope': NAMES_SCOPE.test(one.text),
          'opens with a word of the title': wordsOf(opening)
            .slice(0, 3)
            .some((word) => names.titleWords.includes(word)),
        }),
      ],
    }
  })
}

function joined(items: Filed[]): string {
  const texts = items.slice(0, MAX_GOAL_ITEMS).map(({ text }) => text)
  return shorten(
    texts.reduce((all, text) => `${all}${/[.。:：]\**$/.test(all) ? '' : ';'} ${text}`),
    MAX_GOAL_LENGTH,
  )
}

function fromTitle(
  { part }: Zone,
  isFirst: boolean,
  names: Names,
  path: string,
): Candidate<string>[] {
  const { heading, depth } = part
  const topic = topicOf(heading) ?? topicOf(heading.replace(CLOSING_HANDOFF, ''))
  if (!topic || mentions(topic, 'aboutTheFile') || ITS_READER.test(topic)) return []
  const words = wordsOf(topic).filter((word) => !/^[a-z]$/.test(word))
  const named = words.filter(
    (word) => word.length > 2 && names.folders.some((name) => name.includes(word)),
  )
  const length = lengthOf(words.filter((word) => !/\d/.test(word)).join(' '))
  const fileWords = wordsOf(path.slice(path.lastIndexOf('/') + 1))
  const clues = [
    isFirst ? 'first' : 'later',
    `depth ${depth}`,
    ...atLeast('words', length, 2, 3, 4, 6, 9),
    ...atLeast("share of the folder's name", named.length / words.length, 0.01, 0.5),
    ...atLeast("words in the file's name", fileWords.length, 4, 5),
    ...listsIn(topic).map((list) => `has ${list}`),
    ...cluesIf({
      leads: bareHeading(heading).startsWith(topic.slice(0, 4)),
      'says handoff': mentions(heading, 'handoff'),
      'says next': labelRole(splitHeading(heading).subject) === 'nextSession',
      dated: readDate(heading, 1, []) !== null,
      'in lower case': / [a-z]{3}/.test(topic),
      'opens with a preposition': /^(?:for|to|what|where|how)\b/i.test(topic),
    }),
  ]
  return [{ value: shorten(topic, MAX_GOAL_LENGTH), clues: clues.map((clue) => `topic: ${clue}`) }]
}
