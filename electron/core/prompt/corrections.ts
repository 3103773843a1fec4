import { formatCount } from '../../../shared/format/amount'
import type { PromptItem } from '../../../shared/models/prompt'
import type { Base, Claim } from '../../../shared/models/validation'
import type { Correction } from '../validate/corrections'
import { shortSha } from './phrases'
import { oneLine, quote } from './quote'

const CLAIM_CHARS = 110
const STATEMENT_CHARS = 300

/** Of the other claims a prompt needs only the evidence, and that once. */
const isQuoted = ({ section }: Claim): boolean => !['files', 'other', 'earlier'].includes(section)

/** The first few outrank all else, but many must not crowd out the next step. */
export function correctionItems(corrections: readonly Correction[]): PromptItem[] {
  const distinct = corrections.filter(
    ({ claim }, at) =>
      isQuoted(claim) ||
      corrections.findIndex((other) => other.claim.evidence === claim.evidence) === at,
  )
  return distinct.map((correction, at) => ({
    id: `correction:${correction.claim.line}:${at}`,
    section: 'corrections',
    text: correctionText(correction),
    priority: (correction.canBeRepeated ? 93 : 99) - 3 * Math.min(at, 10) - at / 1000,
    briefTokens: 80,
  }))
}

/** The evidence comes first, so that a line cut short never shows the claim alone. */
function correctionText({ claim, statement, canBeRepeated }: Correction): string {
  const evidence = oneLine(statement, STATEMENT_CHARS)
  if (!isQuoted(claim)) return evidence
  const label = canBeRepeated ? 'This affects' : 'No longer valid'
  return `${evidence} ${label}: ${quote(claim.text, CLAIM_CHARS)}`
}

/** The author's prompt restates the handoff, so its lines about what is gone are left out. */
export function withoutBroken(text: string, broken: readonly Claim[]): string {
  const names = broken.flatMap((claim) => [
    claim.text,
    ...(claim.evidence.match(/(?<=`)[^`\s]{4,}(?=`)/g) ?? []).filter((name) =>
      claim.text.includes(name),
    ),
  ])
  return text
    .split('\n')
    .filter((line) => !names.some((name) => line.includes(name)))
    .join('\n')
}

export function describeMovement({ commit, source, relation, commitsSince }: Base): string {
  if (commit === null) return 'No commit is known for the handoff, so HEAD may have moved.'
  const base = `${oneLine(shortSha(commit))}${source === 'dated' ? ', going by its date' : ''}`
  if (relation === 'missing') return `The handoff's commit (${base}) is not in this repository.`
  if (relation === 'diverged') return `HEAD has moved: it lacks the handoff's commit (${base}).`
  return commitsSince
    ? `HEAD has moved: ${formatCount(commitsSince, 'commit')} since the handoff (${base}).`
    : 'HEAD has not moved since the handoff.'
}
