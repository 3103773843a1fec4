import type { Claim, ValidationStatus, Verdict, VerdictCounts } from '../models/validation'

export const STATUS_WORDS: Record<ValidationStatus, string> = {
  current: 'Current',
  'moved-on': 'Moved on',
  drifted: 'Drifted',
  unknown: 'Unknown',
}

export const VERDICT_WORDS: Record<Verdict, string> = {
  broken: 'Broken',
  changed: 'Changed',
  holds: 'Holds',
  unchecked: 'Not checkable',
}

export const isProblem = ({ verdict }: { verdict: Verdict }): boolean =>
  verdict === 'broken' || verdict === 'changed'

/** `4 hold · 1 changed · 1 broken · 1 not checkable`. Empty if there are no claims. */
export function formatVerdictCounts({ holds, changed, broken, unchecked }: VerdictCounts): string {
  const parts = [
    [holds, holds === 1 ? 'holds' : 'hold'],
    [changed, 'changed'],
    [broken, 'broken'],
    [unchecked, 'not checkable'],
  ] as const
  return parts.flatMap(([count, word]) => (count === 0 ? [] : `${count} ${word}`)).join(' · ')
}

/** The evidence, and what follows from it. That an item may be done is in its evidence already. */
export function formatEvidence({ evidence, reclassifiedAs }: Claim): string {
  if (reclassifiedAs === 'notDone') return `${evidence} Counts as not done.`
  return reclassifiedAs === 'partial' ? `${evidence} Counts as partly done.` : evidence
}
