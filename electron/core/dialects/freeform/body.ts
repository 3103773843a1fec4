import type { HandoffContent, Item, Section } from '../../../../shared/models/handoff'
import { shorten } from '../../../../shared/shorten'
import { joinLines } from '../document/blocks'
import type { Part } from '../document/model'
import { toItem } from '../statements/items'
import { statementsOf, withNested } from '../statements/statement'
import { labelRole, topicsOf } from '../vocabulary/headings'
import { mentions } from '../vocabulary/phrases'
import { currentOf } from './current'
import { type Filed, fileStatements } from './filing'
import { goalOf } from './goal'
import { readyPromptOf } from './ready-prompt'
import { UPCOMING, type Zone, type ZoneRole, zonesOf } from './zones'

export type Body = Pick<HandoffContent, Section | 'goal' | 'readyPrompt'>

const MAX_PROMPT_STEP_LENGTH = 600

/** Where next steps are taken from: the first of these that has any. */
const NEXT_STEP_SOURCES: { role: ZoneRole; isAside: boolean }[] = [
  { role: 'next', isAside: false },
  { role: 'nextSession', isAside: false },
  { role: 'remaining', isAside: false },
  { role: 'next', isAside: true },
  { role: 'resume', isAside: false },
  { role: 'remaining', isAside: true },
]

/** The goal and lists of text that has free headings, which other dialects hold too. */
export function readBody(root: Part): Body {
  return bodyOf(zonesOf(currentOf(root)))
}

/** `path` is the file's, whose folders tell a project's name from a topic. */
export function bodyOf(zones: Zone[], path = ''): Body {
  const filed = zones.flatMap(fileStatements).sort((a, b) => a.line - b.line)
  const next = new Set(nextStepsOf(filed, zones))
  const readyPrompt = readyPromptOf(zones)
  const listed = [...next].map(toItem)
  const isPlainlyListed = [...next][0]?.role === 'next'
  const announced = isPlainlyListed ? [] : announcedStep(zones, next)
  const steps = [...announced, ...listed]
  const items = (...roles: ZoneRole[]): Item[] =>
    filed.filter((one) => roles.includes(one.role) && !next.has(one)).map(toItem)
  return {
    goal: goalOf(filed, zones, path),
    readyPrompt,
    nextSteps: steps.length === 0 && readyPrompt ? [asStep(readyPrompt)] : steps,
    done: items('done'),
    partial: items('partial'),
    notDone: items('notDone', 'remaining'),
    decisions: items('decisions'),
    failedApproaches: items('failedApproaches'),
    questions: items('questions'),
    cautions: items('cautions'),
    files: items('files'),
  }
}

function nextStepsOf(filed: Filed[], zones: Zone[]): Filed[] {
  const steps = filed.filter((one) => UPCOMING.includes(one.role) && !isOrientation(one))
  const headings = new Map(zones.map(({ part }) => [part.line, part.heading]))
  const urgency = ({ openedAt }: Filed): number => {
    const heading = headings.get(openedAt) ?? ''
    // "Next steps / Future work" holds both.
    if (topicsOf(heading).length > 1) return 0
    return mentions(heading, 'distant') ? -1 : Number(mentions(heading, 'pressing'))
  }
  const firstSource = (some: Filed[]): Filed[] =>
    NEXT_STEP_SOURCES.map(({ role, isAside }) =>
      some.filter((one) => one.role === role && one.isAside === isAside),
    ).find((source) => source.length > 0) ?? []
  // What a heading puts off comes after all else, whatever else the heading says.
  const soon = firstSource(steps.filter((one) => urgency(one) >= 0))
  const distant = firstSource(steps).filter((one) => urgency(one) < 0)
  if (soon.length + distant.length > 0)
    return [...soon.sort((a, b) => urgency(b) - urgency(a)), ...distant]
  // With no section on what comes next, unticked boxes and numbered open work are the plan.
  return filed.filter(
    (one) =>
      one.role === 'notDone' &&
      (one.kind === 'task' || one.kind === 'step') &&
      !one.isAside &&
      !mentions(headings.get(one.openedAt) ?? '', 'distant'),
  )
}

/** A subject of a few words, then a verb such as "is" or a colon. */
const ANNOUNCEMENT =
  /^(.{2,60}?)(?:\**[:：]\**| (?:is|are|will be|would be|should be|ist|sind|es|son|est|é|—)\b|[是は]|[은는] )\s*(?:to )?(\S.{3,})/su

/** "The next step is to wire the importer", wherever it stands. */
function announcedStep(zones: Zone[], listed: Set<Filed>): Item[] {
  const statements = zones
    .filter(({ role, isAside }) => !isAside && role !== 'failedApproaches')
    .flatMap(({ part }) => statementsOf(part))
    .flatMap(withNested)
    // Beside a section of steps, a sentence in some list's item speaks for that item alone.
    .filter(({ kind }) => listed.size === 0 || kind === 'prose')
  for (const { text, line } of statements) {
    for (const sentence of text.split(/(?<=[.!;]\**) |(?<=。)/)) {
      const [, subject = '', step] = ANNOUNCEMENT.exec(sentence) ?? []
      const withoutArticle = subject.replace(/^\p{L}{1,3} /u, '')
      const isNext = [subject, withoutArticle].some((words) => labelRole(words) === 'next')
      // "The first step is done" announces nothing.
      if (step && isNext && labelRole(step) === null)
        return [...listed].some((one) => one.text.includes(step)) ? [] : [{ text: step, line }]
    }
  }
  return []
}

/** "Read this file" is no work, and neither is a manual's part on how to run the project. */
function isOrientation({ role, kind, text }: Filed): boolean {
  if (role === 'resume' && (kind === 'heading' || kind === 'code')) return true
  return /^\W*read (?:this|the) (?:hand-?off|handover|file|doc)[\w -]{0,20}\W*$/i.test(text)
}

const asStep = (prompt: Item): Item => ({
  ...prompt,
  text: shorten(joinLines(prompt.text.split('\n')), MAX_PROMPT_STEP_LENGTH),
})
