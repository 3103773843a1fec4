import { formatCount } from '../../../shared/format/amount'
import { isProblem } from '../../../shared/format/validation'
import type {
  Base,
  Claim,
  ValidationStatus,
  VerdictCounts,
} from '../../../shared/models/validation'
import { code } from './wording'

export function countVerdicts(claims: readonly Claim[]): VerdictCounts {
  const counts = { broken: 0, changed: 0, holds: 0, unchecked: 0 }
  for (const { verdict } of claims) counts[verdict] += 1
  return counts
}

/** The sentences that follow the status word. */
export function summarise(
  status: ValidationStatus,
  base: Base,
  changedFiles: readonly string[],
  claims: readonly Claim[],
): string {
  if (status === 'current') return 'Nothing has changed since it was written.'
  return [
    movementOf(base, changedFiles),
    status === 'moved-on' ? unaffected(countVerdicts(claims)) : problemsOf(claims),
  ]
    .filter(Boolean)
    .join(' ')
}

function unaffected({ holds, unchecked }: VerdictCounts): string {
  if (holds === 0) return 'Nothing in the handoff could be checked.'
  const share = unchecked > 0 ? ` ${holds} of ${holds + unchecked} could be checked.` : ''
  return `No claim is affected.${share}`
}

function movementOf(
  { relation, commitsSince, explanation, branchThen, branchNow }: Base,
  changedFiles: readonly string[],
): string {
  if (relation === null || relation === 'missing') return explanation
  if (relation === 'diverged') {
    const isOtherBranch = branchThen !== null && branchNow !== null && branchThen !== branchNow
    return isOtherBranch
      ? `Written on ${code(branchThen)}, and HEAD is on ${code(branchNow)}.`
      : 'HEAD no longer contains the base.'
  }
  if (commitsSince) return `HEAD is ${formatCount(commitsSince, 'commit')} ahead.`
  return changedFiles.length > 0
    ? `${formatCount(changedFiles.length, 'file')} changed, with no new commit.`
    : ''
}

function problemsOf(claims: readonly Claim[]): string {
  const kinds: [isOfKind: (claim: Claim) => boolean, one: string, many: string][] = [
    [
      ({ verdict, section }) => verdict === 'broken' && section === 'done',
      'item marked done is undone',
      'items marked done are undone',
    ],
    [
      ({ verdict, section }) => verdict === 'broken' && section !== 'done',
      'item relies on something that is gone',
      'items rely on something that is gone',
    ],
    [
      ({ verdict, reclassifiedAs }) => verdict === 'changed' && reclassifiedAs !== 'done',
      'item has changed',
      'items have changed',
    ],
    [
      ({ reclassifiedAs }) => reclassifiedAs === 'done',
      'open item may be done',
      'open items may be done',
    ],
  ]
  const sentence = (count: number, one: string, many: string): string[] =>
    count === 0 ? [] : [`${count === 1 ? `One ${one}` : `${count} ${many}`}.`]
  const latest = claims.filter(({ section }) => section !== 'earlier')
  const earlier = claims.filter((claim) => claim.section === 'earlier' && isProblem(claim))
  return [
    ...kinds.flatMap(([isOfKind, ...words]) => sentence(latest.filter(isOfKind).length, ...words)),
    ...sentence(
      earlier.length,
      'item of an older entry is affected',
      'items of older entries are affected',
    ),
  ].join(' ')
}
