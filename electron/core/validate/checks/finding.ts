import type { Move, Verdict } from '../../../../shared/models/validation'
import type { Commit } from '../../git/commits'
import type { Focus } from '../source/hunks'
import type { Source } from '../source/source'

/** What one reference turned out to be. A check returns null for a word that names nothing. */
export interface Finding {
  verdict: Verdict
  evidence: string
  /** The item's own subject could not be found, so the rest holding does not show that it is true. */
  isDoubt?: boolean
  mayBeDone?: boolean
  commit?: Commit | null
  move?: Move
  /** The change to show as a hunk. */
  change?: { older: Source | null; newer: Source | null; focus: Focus }
}

export const holds = (evidence: string): Finding => ({ verdict: 'holds', evidence })

export const unsure = (evidence: string, isDoubt = false): Finding => ({
  verdict: 'unchecked',
  evidence,
  isDoubt,
})

export const atOldLine = (
  older: Source | null,
  newer: Source | null,
  line = 0,
): Pick<Finding, 'change'> => ({
  change: { older, newer, focus: { side: 'old', line } },
})

export const atNewLine = (
  older: Source | null,
  newer: Source | null,
  line = 0,
): Pick<Finding, 'change'> => ({
  change: { older, newer, focus: { side: 'new', line } },
})

/** For a finding that may be about something other than what the item means. */
export function guessed(finding: Omit<Finding, 'verdict'>): Finding {
  const evidence = `${finding.evidence} That this is what the item means is a guess.`
  return { ...finding, verdict: 'changed', evidence }
}

/** An open item whose subject has since come, or gone as it asked. */
export function mayBeDone(finding: Omit<Finding, 'verdict'>): Finding {
  return {
    ...finding,
    verdict: 'changed',
    mayBeDone: true,
    evidence: `${finding.evidence} It may be done.`,
  }
}
