import type { HandoffContent, Item, Section } from '../../../../shared/models/handoff'
import { shorten } from '../../../../shared/shorten'
import { joinLines } from '../document/blocks'
import type { Part } from '../document/model'
import { toItem } from '../statements/items'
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

export function bodyOf(zones: Zone[]): Body {
  const filed = zones.flatMap(fileStatements).sort((a, b) => a.line - b.line)
  const next = new Set(nextStepsOf(filed))
  const readyPrompt = readyPromptOf(zones)
  const items = (...roles: ZoneRole[]): Item[] =>
    filed.filter((one) => roles.includes(one.role) && !next.has(one)).map(toItem)
  return {
    goal: goalOf(filed, zones),
    readyPrompt,
    nextSteps: next.size === 0 && readyPrompt ? [asStep(readyPrompt)] : [...next].map(toItem),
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

function nextStepsOf(filed: Filed[]): Filed[] {
  const steps = filed.filter((one) => UPCOMING.includes(one.role) && !isOrientation(one))
  const sources = NEXT_STEP_SOURCES.map(({ role, isAside }) =>
    steps.filter((one) => one.role === role && one.isAside === isAside),
  )
  return sources.find((source) => source.length > 0) ?? []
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
