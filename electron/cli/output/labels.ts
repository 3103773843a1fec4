import { withoutMarkup } from '../../../shared/format/markup'
import { baseName } from '../../../shared/format/path'
import { formatWritten } from '../../../shared/format/time'
import type { Ending } from '../../../shared/models/session'
import { colours } from './colours'

const SHORT_ID_CHARS = 8

/** Enough of an id to type, and to tell it from the others in its list. */
export function idShortener(rows: readonly { id: string }[]): (row: { id: string }) => string {
  const isDistinct = (length: number): boolean =>
    new Set(rows.map(({ id }) => id.slice(0, length))).size ===
    new Set(rows.map(({ id }) => id)).size
  let length = SHORT_ID_CHARS
  while (!isDistinct(length)) length += 1
  return ({ id }) => id.slice(0, length)
}

export function projectName({ project }: { project: string | null }): string | null {
  return project && baseName(project)
}

export function nextStepOf({ nextStep }: { nextStep: string | null }): string | null {
  return nextStep && withoutMarkup(nextStep)
}

export function whenWritten(
  { writtenAt, hasTimeOfDay }: { writtenAt: string | null; hasTimeOfDay: boolean },
  now: number,
): string | null {
  return writtenAt && formatWritten({ writtenAt, hasTimeOfDay }, now)
}

export function endingColour(ending: Ending): (text: string) => string {
  if (ending === 'live') return colours.green
  if (ending === 'finished' || ending === 'stopped' || ending === 'unknown') return colours.dim
  return colours.red
}

/** The facts that are known, on one line. */
export function factLine(...facts: (string | null | false)[]): string {
  return facts.filter(Boolean).join(' · ')
}
