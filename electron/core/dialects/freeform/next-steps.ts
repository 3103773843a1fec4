// The steps that follow the first one.
import type { Item } from '../../../../shared/models/handoff'
import { bareHeading } from '../document/inline'
import { isFiledByMark } from './filing'
import { canBeStep, type Lead, withHeading } from './first-step'
import type { Run } from './runs'
import { serialOf } from './wording-clues'
import { UPCOMING } from './zones'

/** Below this much of a log's older entries, no further steps join the lead. */
const MAX_LINES_BEHIND = 200

/** About one in three such leads is wrong, so the user is told. */
export function warningsFor(lead: Lead | null): string[] {
  const role = lead?.run?.items[0].role
  return lead && role && role !== 'notDone' && !UPCOMING.includes(role)
    ? [`Line ${lead.step.line}: these look like the next steps, but no heading says so.`]
    : []
}

/** The lead with its list, then the others that are announced as plainly. Filed items keep their identity. */
export function stepsFrom(lead: Lead | null, runs: Run[]): Item[] {
  if (!lead) return []
  const own = lead.run ? restOf(lead.step, lead.run, runs) : []
  const rank = UPCOMING.indexOf(lead.run?.items[0].role ?? 'remaining')
  const others = runs
    .flatMap(({ items }) => items)
    .filter(
      (one) =>
        UPCOMING.slice(0, Math.max(rank, 0) + 1).includes(one.role) &&
        !lead.run?.passage.includes(one) &&
        !one.isAside &&
        !isFiledByMark(one) &&
        one.zone.linesBehind < MAX_LINES_BEHIND &&
        canBeStep(one),
    )
  return [lead.step, ...own, ...others]
}

function restOf(step: Item, run: Run, runs: Run[]): Item[] {
  const [{ role, zone }] = run.items
  // A step that its heading names is followed by the sections beside it.
  if (!run.items.some((one) => one === step)) {
    return runs.flatMap((later) => {
      const [first] = later.items
      const isSibling =
        first.zone.outer === zone.outer &&
        first.line > step.line &&
        serialOf(bareHeading(first.zone.part.heading)) !== undefined
      const headed = isSibling && canBeStep(first) ? withHeading(first, later) : first
      return headed === first ? [] : headed
    })
  }
  const listed = (UPCOMING.includes(role) ? run.passage : run.items).filter(canBeStep)
  // What stands above the lead, and is no list, only introduces it.
  const at = listed.findIndex((one) => one === step)
  const above = listed
    .slice(0, at)
    .filter(({ line, kind }) => kind !== 'prose' && line !== zone.part.line)
  return [...listed.slice(at + 1), ...above]
}
