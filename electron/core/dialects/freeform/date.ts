// Every date in a file may be the one on which it was written. Most are dates of other things.
import type { Item } from '../../../../shared/models/handoff'
import { plain } from '../document/inline'
import { allParts } from '../document/outline'
import { dateOfPath, newestOf, readDate, type StatedTime } from '../values/dates'
import { wordsOf } from '../vocabulary/find-phrases'
import { mentions } from '../vocabulary/phrases'
import { atLeast, type Candidate, choose, cluesIf } from './choose'
import { type Fact, linesOf } from './facts'
import { lengthOf, listsIn } from './wording-clues'
import type { Zone } from './zones'

interface Mention {
  time: StatedTime
  line: number
  clues: string[]
}

const MAX_MENTIONS = 300
const MAX_PER_LINE = 3
const HEADER_LINES = 15
/** From the month or day before a year, where there is one. */
const DATE_START =
  /(?:\d\d?[-/.]\d\d?[-/.]|\d\d?(?:\.|st|nd|rd|th)? (?:de )?\p{L}{3,10}\.?,? (?:de )?|\p{L}{3,10}\.? \d\d?(?:st|nd|rd|th|[–-]\d\d?)?,? )?(?<!\d)20\d\d|\b\d\d?\/\d\d?\/[23]\d\b/gu

/** An API's version, a migration's name or a day to be done by. */
const NOT_WRITTEN_ON = /\b(?:(?:to|api) version|migration|by)\W{1,3}$/i

const dayOf = ({ writtenAt }: StatedTime): string => writtenAt.slice(0, 10)
const isDateFact = ({ role }: Fact): boolean => role === 'date' || role === 'updated'

/** When the file says that it was written. A labelled or titled date that cannot be read gives a warning. */
export function dateOf(
  facts: Fact[],
  zones: Zone[],
  path: string,
  warnings: string[],
): StatedTime | null {
  const labelled = facts
    .filter((fact) => isDateFact(fact) && fact.isInHeader)
    .map(({ value, line }) => readDate(value, line, warnings))
  for (const { role, part } of zones)
    if (role === 'intro') readDate(part.heading, part.line, warnings)
  const all = dateCandidates(facts, zones, path)
  // Against a label in the header, only another one or the heading of a log's entry can stand.
  const rivals = all.filter(({ clues }) =>
    clues.some((clue) => /^label is |^heads intro/.test(clue)),
  )
  const chosen = choose('date', labelled.some(Boolean) ? rivals : all)
  // Another label may give the time on that day.
  return (
    chosen && newestOf([chosen, ...labelled.filter((one) => one && dayOf(one) === dayOf(chosen))])
  )
}

function dateCandidates(facts: Fact[], zones: Zone[], path: string): Candidate<StatedTime>[] {
  const all = mentionsIn(facts, zones).slice(0, MAX_MENTIONS)
  const days = all.map(({ time }) => dayOf(time))
  const headerDays = days.filter((_, at) => (all[at]?.line ?? 0) <= HEADER_LINES)
  const named = dateOfPath(path)
  const found = all.map(({ time, line, clues }, at) => {
    const day = dayOf(time)
    const laterIn = (some: string[]): number => new Set(some.filter((other) => other > day)).size
    return {
      value: time,
      clues: [
        ...clues,
        ...atLeast('line', line, 2, 6, HEADER_LINES, 40, 120),
        ...atLeast('dates above', at, 1, 3),
        ...atLeast('later days', laterIn(days), 1, 2, 4),
        ...atLeast('later days in the header', laterIn(headerDays), 1),
        ...atLeast('mentions of its day', days.filter((other) => other === day).length, 2, 4),
        ...cluesIf({ "the day of the file's name": named !== null && dayOf(named) === day }),
      ],
    }
  })
  return [{ value: named, clues: [named ? "from the file's name" : 'none'] }, ...found]
}

function mentionsIn(facts: Fact[], zones: Zone[]): Mention[] {
  const labelled = facts.filter(isDateFact).flatMap(({ role, value, line, isInHeader }) => {
    const time = readDate(value, line, [])
    return time
      ? {
          time,
          line,
          clues: [`label is ${role}`, `labelled ${isInHeader ? 'in the header' : 'elsewhere'}`],
        }
      : []
  })
  const lastLines = zones.slice(-1).flatMap(({ part }) => linesOf(part).slice(-3))
  const written = zones.flatMap(({ role, part, linesBehind }, at) => {
    const place = [`in ${role}`, ...atLeast('lines of older entries above', linesBehind, 1)]
    return [
      ...allParts(part).flatMap(({ heading, line, depth, isNewestEntry }) =>
        datesIn({ text: heading, line }, [
          ...place,
          `heading of depth ${Math.min(depth, 3)}`,
          ...cluesIf({
            'heads the newest entry': isNewestEntry === true,
            [`heads ${role}`]: line === part.line,
            'heads a later topic': role === 'unknown' && at > 2,
          }),
          ...listsIn(heading).map((list) => `heading has ${list}`),
        ]),
      ),
      ...linesOf(part).flatMap((one) =>
        datesIn(one, [...place, ...cluesIf({ 'closes the file': lastLines.includes(one) })]),
      ),
    ]
  })
  return [...labelled, ...written].sort((a, b) => a.line - b.line)
}

function datesIn({ text: source, line }: Item, place: string[]): Mention[] {
  if (!/20\d\d|\d\/[23]\d/.test(source)) return []
  const text = plain(source)
  return [...text.matchAll(DATE_START)].slice(0, MAX_PER_LINE).flatMap(({ index }) => {
    const time = readDate(text.slice(index, index + 50), line, [])
    if (!time) return []
    const [before, after] = [text.slice(0, index), text.slice(index + 10, index + 30)]
    if (mentions(before.slice(-20), 'notCurrent') || NOT_WRITTEN_ON.test(before.slice(-20)))
      return []
    const clues = [
      ...place,
      ...listsIn(wordsOf(before.slice(-40)).slice(-5).join(' ')).map((list) => `follows ${list}`),
      ...listsIn(after).map((list) => `precedes ${list}`),
      ...atLeast('words before', lengthOf(before), 1, 4, 10),
      ...atLeast('words', lengthOf(text), 8, 16, 30),
      ...cluesIf({
        'inside a name': /\S[/_-]$/.test(before) || /^[_-]\p{L}|^\S*\.md/u.test(after),
        'in brackets': /[(（][^)）]*$/.test(before),
        'after a colon': /[:：] ?$/.test(before),
        'line opens in bold or italics': /^[*_]/.test(source),
        'has a time of day': time.hasTimeOfDay,
      }),
    ]
    return { time, line, clues }
  })
}
