// Every passage that may hold the next steps gets a score, and the best one leads.
import type { Item } from '../../../../shared/models/handoff'
import { statementsOf, withNested } from '../statements/statement'
import { labelRole, topicsOf } from '../vocabulary/headings'
import { mentions } from '../vocabulary/phrases'
import { type Filed, type Passage, passagesIn } from './filing'
import { UPCOMING, type Zone, type ZoneRole } from './zones'

interface Candidate {
  steps: Item[]
  /** How plainly its heading or label announces next steps. */
  weight: number
  score: number
}

const WEIGHTS: Partial<Record<ZoneRole, number>> = {
  next: 8,
  nextSession: 7,
  remaining: 6,
  resume: 4,
  notDone: 3,
}
const POINTS = {
  /** An item with a mark such as ⏳, among work of mixed status. It replaces the role's weight. */
  marked: 3.5,
  /** So does a sentence that announces a step. One in a list mostly speaks for its item alone. */
  announced: 7.5,
  announcedInList: 2,
  aside: -3,
  /** A list that opens with documents prepares for the work, which is listed elsewhere. */
  readingList: -2.5,
  pressing: 1.5,
  distant: -2.5,
  belowOlderEntries: -2.5,
  /** For each line of older entries above it, and each between a label and its section's heading. */
  perLine: -0.01,
}

/** A subject of a few words, then a verb such as "is" or a colon. */
const ANNOUNCEMENT =
  /^(.{2,60}?)(?:\**[:：]\**| (?:is|are|will be|would be|should be|ist|sind|es|son|est|é|—)\b|[是は]|[은는] )\s*(?:to )?(\S.{3,})/su
const READ_THIS_FILE = /^\W*read (?:this|the) (?:hand-?off|handover|file|doc)[\w -]{0,20}\W*$/i
const ADDRESS = /^\W*(?:https?:\S+|[\w./-]+\.md`?)$/
const NAMES_DOCUMENT = /^.{0,12}?[\w./-]+\.md\b/
const REPORT =
  /^(?!\W*(?:check|confirm|ensure|make|verify|once|when|if|after)\b)[^.,:]+ (?:is|are) (?:\w+ )?(?:complete|done|finished)\**(?:\.| —)/i

/** The best passage, then the others that are announced as plainly. Listed steps are items of `filed`. */
export function findNextSteps(filed: Filed[], zones: Zone[]): Item[] {
  const listed = ranked(passagesIn(filed).flatMap(listedSteps))
  const [best] = listed
  const steps = listed
    .filter(({ weight }) => best && weight >= best.weight)
    .flatMap((one) => one.steps)
  const [announced] = ranked(zones.flatMap(announcedSteps))
  const [step] = announced && announced.score > (best?.score ?? 0) ? announced.steps : []
  if (!step) return steps
  const same = steps.find(({ text }) => text.includes(step.text))
  return [same ?? step, ...steps.filter((one) => one !== same)]
}

const ranked = (candidates: Candidate[]): Candidate[] =>
  candidates.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)

function isStep({ role, kind, text, zone }: Filed): boolean {
  if (role === 'notDone')
    return (kind === 'task' || kind === 'step') && !mentions(zone.part.heading, 'distant')
  // A manual's part on how to run the project is no work.
  const isTopic = kind === 'heading' && !/^\S+ \d/.test(text)
  if (role === 'resume' && (isTopic || kind === 'code')) return false
  return (
    UPCOMING.includes(role) &&
    !READ_THIS_FILE.test(text) &&
    !ADDRESS.test(text) &&
    !(kind === 'prose' && REPORT.test(text))
  )
}

function listedSteps(passage: Passage): Candidate[] {
  const steps = passage.filter(isStep)
  if (steps.length === 0) return []
  const [{ role, isAside, openedAt, zone }, second] = passage
  const { heading, line } = zone.part
  const isHeaded = openedAt === line
  const isMarked = isHeaded && role === 'remaining' && zone.role !== role
  const weight = (isMarked ? POINTS.marked : (WEIGHTS[role] ?? 0)) + (isAside ? POINTS.aside : 0)
  const isReading = second && [passage[0], second].every(({ text }) => NAMES_DOCUMENT.test(text))
  const score =
    weight +
    (isHeaded && !isMarked ? urgency(heading) : 0) +
    (isReading ? POINTS.readingList : 0) +
    staleness(zone, openedAt)
  return [{ steps, weight, score }]
}

function urgency(heading: string): number {
  // "Next steps / Future work" holds both, and "for future sessions" puts nothing off.
  if (mentions(heading.replace(/future (?=session|agent)/i, ''), 'distant'))
    return topicsOf(heading).length > 1 ? 0 : POINTS.distant
  return mentions(heading, 'pressing') ? POINTS.pressing : 0
}

function staleness({ part, linesBehind }: Zone, line: number): number {
  return (
    (linesBehind > 0 ? POINTS.belowOlderEntries : 0) +
    // Most sections are short, and their order in the file must still break ties.
    Math.floor((linesBehind + line - part.line) / 100) * 100 * POINTS.perLine
  )
}

/** "The next step is to wire the importer", wherever it stands. */
function announcedSteps(zone: Zone): Candidate[] {
  if (zone.isAside || zone.role === 'failedApproaches') return []
  return statementsOf(zone.part)
    .flatMap(withNested)
    .flatMap(({ text, line, kind }) =>
      text.split(/(?<=[.!;]\**) |(?<=。)/).flatMap((sentence) => {
        const [, subject = '', step] = ANNOUNCEMENT.exec(sentence) ?? []
        const withoutArticle = subject.replace(/^\p{L}{1,3} /u, '')
        const isNext = [subject, withoutArticle].some((words) => labelRole(words) === 'next')
        // "The first step is done" announces nothing.
        if (!step || !isNext || labelRole(step) !== null) return []
        const isOwn = kind === 'prose' || zone.role === 'next'
        const weight = isOwn ? POINTS.announced : POINTS.announcedInList
        const score = weight + urgency(subject) + staleness(zone, line)
        return [{ steps: [{ text: step, line }], weight, score }]
      }),
    )
}
