// What may lead the next steps: a paragraph, a list, a sentence that announces a step, or a prompt.
import type { Item } from '../../../../shared/models/handoff'
import { shorten } from '../../../../shared/shorten'
import { joinLines } from '../document/blocks'
import { fieldsOf } from '../document/fields'
import { bareHeading } from '../document/inline'
import { saysNothing } from '../statements/items'
import { wordsOf } from '../vocabulary/find-phrases'
import { labelRole } from '../vocabulary/headings'
import { mentions, phrasesIn } from '../vocabulary/phrases'
import { namesProcedure } from '../vocabulary/procedures'
import { atLeast, type Candidate } from './choose'
import { linesOf } from './facts'
import { type Filed, isFiledByMark } from './filing'
import { LATE, type Run } from './runs'
import { openersOf, serialOf, splitShortLabel, statementClues } from './wording-clues'
import { UPCOMING, type Zone, type ZoneRole } from './zones'

/** The first step, and the run that it opens. An announced step or a prompt opens none. */
export interface Lead {
  step: Item
  run?: Run
}

const MAX_STEP_LENGTH = 600
/** Below this much of a log's older entries, no step leads. */
const MAX_LINES_BEHIND = 600
const ANNOUNCING_WORDS = 6
const NEVER_STEPS: ZoneRole[] = [
  'done',
  'failedApproaches',
  'decisions',
  'cautions',
  'files',
  'other',
  'prompt',
  'archive',
]
/** A subject of a few words, then a verb such as "is" or a colon. */
const ANNOUNCEMENT =
  /^(.{2,60}?)(?:[*`]*[:：]\**| (?:is|are|will be|would be|should be|ist|sind|es|son|est|é|—)\b|[是は]|[은는] )\s*(?:to )?(\S.{3,})/su
const READ_THIS_FILE = /^\W*read (?:this|the) (?:hand-?off|handover|file|doc)[\w -]{0,20}\W*$/i
const ADDRESS = /^\W*(?:https?:\S+|[\w./-]+\.md`?)$/
const REPORT = /^([^.,:]+) (?:is|are) (?:\w+ )?(?:complete|done|finished)\**(?:\.| —)(.*)/is
const CONDITION = /^\W*(?:check|confirm|ensure|make|verify)\b|\b(?:once|when|if|after|until)\b/i

/** "The import is done." It is none if it waits for that, or goes on to give an order. */
function isReport(text: string): boolean {
  const [, subject, rest = ''] = REPORT.exec(text) ?? []
  const isOrder = (sentence: string): boolean =>
    openersOf(sentence.replace(/^\W*now\b/i, '')).includes('action')
  return subject !== undefined && !CONDITION.test(subject) && !rest.split('. ').some(isOrder)
}

export const canBeStep = ({ role, kind, status, text, zone }: Filed): boolean =>
  !(role === 'notDone' && mentions(zone.part.heading, 'distant')) &&
  // A manual's part on how to run the project is no work.
  !(role === 'resume' && (kind === 'code' || (kind === 'heading' && !/^\S+ \d/.test(text)))) &&
  !(role === 'unknown' && namesProcedure(zone.part.heading)) &&
  !NEVER_STEPS.includes(role) &&
  status !== 'done' &&
  !READ_THIS_FILE.test(text) &&
  !ADDRESS.test(text) &&
  !(kind === 'prose' && isReport(text))

/** Under a heading or label that says "next steps" and no more. */
const isStated = ({ role, isAside, zone, openedAt }: Filed): boolean =>
  role === 'next' &&
  !isAside &&
  zone.linesBehind === 0 &&
  (openedAt !== zone.part.line || labelRole(zone.part.heading) === 'next')

const isOpenBox = (one: Filed, role: ZoneRole): boolean =>
  one.kind === 'task' && one.role === role && isFiledByMark(one)

/** "Next steps: none", or a list of them that is all ticked. */
function statesNoSteps(runs: Run[], zones: Zone[]): boolean {
  const isAllDone = (zone: Zone): boolean =>
    labelRole(zone.part.heading) === 'next' &&
    linesOf(zone.part).length > 0 &&
    runs.every(({ items: [first] }) => first.zone !== zone || first.role === 'done')
  const saysNone = ({ part }: Zone): boolean =>
    fieldsOf(part).some(
      ({ key, value }) => value !== '' && labelRole(key) === 'next' && saysNothing(value),
    )
  return zones.some(
    (zone) => !zone.isAside && zone.linesBehind === 0 && (isAllDone(zone) || saysNone(zone)),
  )
}

/** What stands below the stated steps comes after them, unless it is urgent or they can wait. */
function comesAfter({ items: [stated], passage }: Run, { step, run }: Lead): boolean {
  return (
    run !== undefined &&
    run.passage !== passage &&
    step.line > stated.line &&
    !mentions(stated.zone.part.heading, 'distant') &&
    !mentions(run.items[0].zone.part.heading, 'pressing')
  )
}

export function stepCandidates(runs: Run[], zones: Zone[], prompt: Item | null): Candidate<Lead>[] {
  const tasksAt =
    runs.find(({ items }) => isOpenBox(items[0], 'remaining'))?.items[0].line ?? Infinity
  const found = runs
    // The file's own tasks come before the checklist of a later topic.
    .filter(({ items: [first] }) => !(first.line > tasksAt && isOpenBox(first, 'notDone')))
    .filter(({ items }) => items[0].zone.linesBehind < MAX_LINES_BEHIND)
    .flatMap((run) => [...fromRun(run), ...announcedIn(run)])
  // Where the file speaks of its next steps, they are not sought under other kinds of heading.
  const announced = found.filter(
    ({ value }) => !value?.run || UPCOMING.includes(value.run.items[0].role),
  )
  const stated = runs.find(({ items }) => isStated(items[0]) && items.some(canBeStep))
  if (stated) return announced.filter(({ value }) => value && !comesAfter(stated, value))
  return [
    { value: null, clues: ['none', ...atLeast('none: runs', runs.length, 5, 15, 40)] },
    ...(prompt ? [{ value: { step: asStep(prompt) }, clues: ['a prompt'] }] : []),
    ...(statesNoSteps(runs, zones) ? announced : found),
  ]
}

const asStep = (prompt: Item): Item => ({
  ...prompt,
  text: shorten(joinLines(prompt.text.split('\n')), MAX_STEP_LENGTH),
})

function fromRun(run: Run): Candidate<Lead>[] {
  const steps = run.items.filter(canBeStep)
  const [step] = steps
  if (!step || (run.clues.includes(LATE) && !run.clues.includes('first list'))) return []
  const openers = steps
    .slice(0, 6)
    .map(({ text }) => [...openersOf(text), ...openersOf(splitShortLabel(text).value)])
  const shares = (['action', 'report', 'rule', 'prepare'] as const).flatMap((hint) => {
    const count = openers.filter((one) => one.includes(hint)).length
    return [
      ...atLeast(`share of items with hint ${hint}`, count / openers.length, 0.3, 0.6),
      ...atLeast(`items with hint ${hint}`, count, 2),
    ]
  })
  const said = statementClues(step.text)
  const isHeading = step.line === step.zone.part.line
  const clues = [
    ...run.clues,
    ...said,
    ...shares,
    ...(isHeading ? said.map((clue) => `in the heading: ${clue}`) : []),
  ]
  return [{ value: { step: withHeading(step, run), run }, clues }]
}

/** Under "Step 1: tides" or "Fix the build", the heading is the step and the text its detail. */
export function withHeading(step: Filed, { passage }: Run): Item {
  const heading = bareHeading(step.zone.part.heading)
  const isOrder = /^\w{3,} /.test(heading) && openersOf(heading).includes('action')
  if (step.role !== 'unknown' || step !== passage[0] || !(isOrder || serialOf(heading))) return step
  const details = passage.map(({ text }) => text).join('; ')
  return { text: shorten(`${heading} — ${details}`, MAX_STEP_LENGTH), line: step.line }
}

/** "The next step is to wire the importer", wherever it stands. */
function announcedIn(run: Run): Candidate<Lead>[] {
  if (run.items[0].role === 'failedApproaches') return []
  return run.items.flatMap((item) =>
    item.text.split(/(?<=[.!;]\**) |(?<=。)/).flatMap((sentence) => {
      const [, subject = '', step = ''] = ANNOUNCEMENT.exec(sentence) ?? []
      const announces = phrasesIn(wordsOf(subject).slice(0, ANNOUNCING_WORDS)).some(({ name }) =>
        ['next', 'nextSession', 'remaining'].includes(name),
      )
      // "The first step is done" announces nothing.
      if (!announces || labelRole(step) !== null || saysNothing(step)) return []
      const role = labelRole(subject) ?? labelRole(subject.replace(/^\p{L}{1,3} /u, ''))
      const text = role && UPCOMING.includes(role) ? step : sentence
      const isListed = UPCOMING.includes(item.role) && canBeStep(item)
      // A list keeps its order, unless an item says that it is urgent.
      if (
        isListed &&
        item.role === 'next' &&
        item !== run.items[0] &&
        !mentions(subject, 'pressing')
      )
        return []
      return {
        value: isListed ? { step: item, run } : { step: { text, line: item.line } },
        clues: [
          `announced as ${role}`,
          `announced in ${item.kind}`,
          ...run.clues,
          ...statementClues(sentence),
        ],
      }
    }),
  )
}
