import type { Claim, ValidationStatus, Verdict, VerdictCounts } from '../models/validation'
import { formatCount } from './amount'

export const STATUS_WORDS: Record<ValidationStatus, string> = {
  current: 'Current',
  'moved-on': 'Moved on',
  drifted: 'Drifted',
  unknown: 'Unknown',
}

/** Beside a version that was replaced, "Current" would read as "the latest". */
export const statusWord = (status: ValidationStatus, isReplaced: boolean): string =>
  isReplaced && status === 'current' ? 'Still holds' : STATUS_WORDS[status]

export const VERDICT_WORDS: Record<Verdict, string> = {
  broken: 'Broken',
  changed: 'Changed',
  holds: 'Holds',
  unchecked: 'Not checkable',
}

export const isProblem = ({ verdict }: { verdict: Verdict }): boolean =>
  verdict === 'broken' || verdict === 'changed'

/** `6 of 7 claims checked: 4 hold · 1 changed · 1 broken · 1 not checkable`. Empty if there are no claims. */
export function formatVerdictCounts({ holds, changed, broken, unchecked }: VerdictCounts): string {
  const parts = [
    [holds, holds === 1 ? 'holds' : 'hold'],
    [changed, 'changed'],
    [broken, 'broken'],
    [unchecked, 'not checkable'],
  ] as const
  const checked = holds + changed + broken
  const each = parts.flatMap(([count, word]) => (count === 0 ? [] : `${count} ${word}`)).join(' · ')
  return each && `${checked} of ${formatCount(checked + unchecked, 'claim')} checked: ${each}`
}

/** The evidence, and what follows from it. That an item may be done is in its evidence already. */
export function formatEvidence({ evidence, reclassifiedAs }: Claim): string {
  if (reclassifiedAs === 'notDone') return `${evidence} Counts as not done.`
  return reclassifiedAs === 'partial' ? `${evidence} Counts as partly done.` : evidence
}
