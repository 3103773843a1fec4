import type { HandoffContent, Item, Section } from '../../../../shared/models/handoff'
import type { Part } from '../document/model'
import { toItem } from '../statements/items'
import { choose } from './choose'
import { currentOf } from './current'
import { type Filed, fileZones } from './filing'
import { canBeStep, stepCandidates } from './first-step'
import { goalCandidates } from './goal'
import { stepsFrom, warningsFor } from './next-steps'
import { readyPromptOf } from './ready-prompt'
import { runsOf } from './runs'
import { type Zone, type ZoneRole, zonesOf } from './zones'

export type Body = Pick<HandoffContent, Section | 'goal' | 'readyPrompt' | 'warnings'>

/** Listed steps that others outrank are still work that is not done. */
const isLeftToDo = (one: Filed): boolean =>
  one.role === 'notDone' ||
  one.role === 'remaining' ||
  (one.role === 'next' && one.kind !== 'prose' && one.zone.linesBehind === 0 && canBeStep(one))

/** The goal and lists of text that has free headings, which other dialects hold too. */
export function readBody(root: Part): Body {
  return bodyOf(zonesOf(currentOf(root)))
}

/** `path` is the file's, whose folders tell a project's name from a topic. */
export function bodyOf(zones: Zone[], path = ''): Body {
  const filed = fileZones(zones)
  const runs = runsOf(filed, zones)
  const readyPrompt = readyPromptOf(zones)
  const lead = choose('nextStep', stepCandidates(runs, zones, readyPrompt))
  const steps = stepsFrom(lead, runs)
  const next = new Set(steps)
  const rest = filed.filter((one) => !next.has(one))
  const items = (role: ZoneRole): Item[] => rest.filter((one) => one.role === role).map(toItem)
  return {
    goal: choose('goal', goalCandidates(runs, zones, path)),
    readyPrompt,
    nextSteps: steps.map(toItem),
    done: items('done'),
    partial: items('partial'),
    notDone: rest.filter(isLeftToDo).map(toItem),
    decisions: items('decisions'),
    failedApproaches: items('failedApproaches'),
    questions: items('questions'),
    cautions: items('cautions'),
    files: items('files'),
    warnings: warningsFor(lead),
  }
}
