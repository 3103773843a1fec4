import type { HandoffContent, Item, Section } from '../../../../shared/models/handoff'
import type { Part } from '../document/model'
import { toItem } from '../statements/items'
import { choose } from './choose'
import { currentOf } from './current'
import { fileZones } from './filing'
import { stepCandidates } from './first-step'
import { goalCandidates } from './goal'
import { stepsFrom, warningsFor } from './next-steps'
import { readyPromptOf } from './ready-prompt'
import { runsOf } from './runs'
import { type Zone, type ZoneRole, zonesOf } from './zones'

export type Body = Pick<HandoffContent, Section | 'goal' | 'readyPrompt' | 'warnings'>

/** The goal and lists of text that has free headings, which other dialects hold too. */
export function readBody(root: Part): Body {
  return bodyOf(zonesOf(currentOf(root)))
}

/** `path` is the file's, whose folders tell a project's name from a topic. */
export function bodyOf(zones: Zone[], path = ''): Body {
  const filed = fileZones(zones)
  const runs = runsOf(filed, zones)
  const readyPrompt = readyPromptOf(zones)
  const lead = choose('nextStep', stepCandidates(runs, readyPrompt))
  const steps = stepsFrom(lead, runs)
  const next = new Set(steps)
  const items = (...roles: ZoneRole[]): Item[] =>
    filed.filter((one) => roles.includes(one.role) && !next.has(one)).map(toItem)
  return {
    goal: choose('goal', goalCandidates(runs, zones, path)),
    readyPrompt,
    nextSteps: steps.map(toItem),
    done: items('done'),
    partial: items('partial'),
    notDone: items('notDone', 'remaining'),
    decisions: items('decisions'),
    failedApproaches: items('failedApproaches'),
    questions: items('questions'),
    cautions: items('cautions'),
    files: items('files'),
    warnings: warningsFor(lead),
  }
}
