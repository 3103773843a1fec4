import type { HandoffContent, Item, Section } from '../../../../shared/models/handoff'
import { shorten } from '../../../../shared/shorten'
import { joinLines } from '../document/blocks'
import type { Part } from '../document/model'
import { toItem } from '../statements/items'
import { currentOf } from './current'
import { fileStatements } from './filing'
import { findGoal } from './goal'
import { findNextSteps } from './next-steps'
import { readyPromptOf } from './ready-prompt'
import { type Zone, type ZoneRole, zonesOf } from './zones'

export type Body = Pick<HandoffContent, Section | 'goal' | 'readyPrompt'>

const MAX_PROMPT_STEP_LENGTH = 600

/** The goal and lists of text that has free headings, which other dialects hold too. */
export function readBody(root: Part): Body {
  return bodyOf(zonesOf(currentOf(root)))
}

/** `path` is the file's, whose folders tell a project's name from a topic. */
export function bodyOf(zones: Zone[], path = ''): Body {
  const filed = zones.flatMap(fileStatements).sort((a, b) => a.line - b.line)
  const steps = findNextSteps(filed, zones)
  const next = new Set(steps)
  const readyPrompt = readyPromptOf(zones)
  const items = (...roles: ZoneRole[]): Item[] =>
    filed.filter((one) => roles.includes(one.role) && !next.has(one)).map(toItem)
  return {
    goal: findGoal(filed, zones, path),
    readyPrompt,
    nextSteps: steps.length === 0 && readyPrompt ? [asStep(readyPrompt)] : steps.map(toItem),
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

const asStep = (prompt: Item): Item => ({
  ...prompt,
  text: shorten(joinLines(prompt.text.split('\n')), MAX_PROMPT_STEP_LENGTH),
})
