// What may lead the next steps: a paragraph, a list, a sentence that announces a step, or a prompt.
import type { Item } from '../../../../shared/models/handoff'
import { shorten } from '../../../../shared/shorten'
import { joinLines } from '../document/blocks'
import { bareHeading } from '../document/inline'
import { saysNothing } from '../statements/items'
import { wordsOf } from '../vocabulary/find-phrases'
import { labelRole } from '../vocabulary/headings'
import { mentions, phrasesIn } from '../vocabulary/phrases'
import { atLeast, type Candidate } from './choose'
import type { Filed } from './filing'
import { LATE, type Run } from './runs'
import { openersOf, serialOf, splitShortLabel, statementClues } from './wording-clues'
import { UPCOMING, type ZoneRole } from './zones'

/** The first step, and the run that it opens. An announced step or a prompt opens none. */
export interface Lead {
  step: Item
  run?: Run
}

const MAX_STEP_LENGTH = 600
/** Of older entries in a log. */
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
const REPORT =
  /^(?!\W*(?:check|confirm|ensure|make|verify|once|when|if|after)\b)[^.,:]+ (?:is|are) (?:\w+ )?(?:complete|done|finished)\**(?:\.| —)/i

export const canBeStep = ({ role, kind, status, text, zone }: Filed): boolean =>
  !(role === 'notDone' && mentions(zone.part.heading, 'distant')) &&
  // A manual's part on how to run the project is no work.
  !(role === 'resume' && (kind === 'code' || (kind === 'heading' && !/^\S+ \d/.test(text)))) &&
  !NEVER_STEPS.includes(role) &&
  status !== 'done' &&
  !READ_THIS_FILE.test(text) &&
  !ADDRESS.test(text) &&
  !(kind === 'prose' && REPORT.test(text))

/** Under a heading or label that says "next steps" and no more. */
const isStated = ({ role, isAside, zone, openedAt }: Filed): boolean =>
  role === 'next' &&
  !isAside &&
  zone.linesBehind === 0 &&
  (openedAt !== zone.part.line || labelRole(zone.part.heading) === 'next')

export function stepCandidates(runs: Run[], prompt: Item | null): Candidate<Lead>[] {
  const found = runs
    .filter(({ items }) => items[0].zone.linesBehind < MAX_LINES_BEHIND)
    .flatMap((run) => [...fromRun(run), ...announcedIn(run)])
  // Where the file lists its next steps, they are not sought under other kinds of heading.
  if (runs.some(({ items }) => isStated(items[0]) && items.some(canBeStep)))
    return found.filter(({ value }) => !value?.run || UPCOMING.includes(value.run.items[0].role))
  return [
    { value: null, clues: ['none', ...atLeast('none: runs', runs.length, 5, 15, 40)] },
    ...(prompt ? [{ value: { step: asStep(prompt) }, clues: ['a prompt'] }] : []),
    ...found,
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
