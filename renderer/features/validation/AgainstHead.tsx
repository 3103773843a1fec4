import type { ReactNode } from 'react'
import { formatVerdictCounts, isProblem, statusWord } from '../../../shared/format/validation'
import type { HandoffSummary } from '../../../shared/models/handoff'
import type { Claim, Validation, Verdict } from '../../../shared/models/validation'
import { useQuery } from '../../api/use-query'
import { STATUS_MARKS } from '../../domain/validation'
import { Callout } from '../../ui/Callout'
import { CappedGroup } from '../../ui/Capped'
import { Group } from '../../ui/Group'
import { Loaded } from '../../ui/states'
import { WithCode } from '../../ui/text/WithCode'
import { BaseFacts } from './BaseFacts'
import { ClaimRow } from './ClaimRow'
import './validation.css'

const FIRST_PROBLEMS = 50
const FIRST_THAT_HOLD = 4
const WORST_FIRST: Verdict[] = ['broken', 'changed', 'holds', 'unchecked']

export function AgainstHead({ handoff }: { handoff: HandoffSummary }): ReactNode {
  const query = useQuery('validation.get', { target: { handoff: handoff.id } })
  return (
    <Loaded query={query}>
      {(validation) => <Report validation={validation} isReplaced={handoff.state !== 'current'} />}
    </Loaded>
  )
}

function Report({
  validation,
  isReplaced,
}: {
  validation: Validation
  isReplaced: boolean
}): ReactNode {
  const { status, summary, counts, notes, base, claims } = validation
  const withVerdict = (verdict: Verdict, isEarlier = false): Claim[] =>
    claims.filter(
      (claim) => claim.verdict === verdict && (claim.section === 'earlier') === isEarlier,
    )
  const earlier = WORST_FIRST.flatMap((verdict) => withVerdict(verdict, true))
  const problems = [...withVerdict('broken'), ...withVerdict('changed')]
  const isNothingChecked = !claims.some((claim) => isProblem(claim) || claim.verdict === 'holds')
  return (
    <div className="stack readable">
      <Callout
        role="status"
        tone={STATUS_MARKS[status].tone}
        lead={statusWord(status, isReplaced)}
        details={
          <>
            <p>{formatVerdictCounts(counts) || 'The handoff has no items to check.'}</p>
            {notes
              .filter((note) => !summary.includes(note))
              .map((note) => (
                <p key={note}>
                  <WithCode text={note} />
                </p>
              ))}
          </>
        }
      >
        <WithCode text={summary} />
      </Callout>
      <Claims label="No longer as written" claims={problems} first={FIRST_PROBLEMS} />
      <Claims label="Still true" claims={withVerdict('holds')} first={FIRST_THAT_HOLD} />
      <Claims
        label="Older entries"
        claims={earlier}
        first={Math.min(earlier.filter(isProblem).length, FIRST_PROBLEMS) || 1}
      />
      <Group label="Compared with">
        <BaseFacts base={base} />
      </Group>
      <Claims
        label="Not checkable"
        claims={withVerdict('unchecked')}
        first={isNothingChecked ? FIRST_THAT_HOLD : 1}
      />
    </div>
  )
}

function Claims({ claims, ...list }: { label: string; claims: Claim[]; first: number }): ReactNode {
  return (
    <CappedGroup className="ruled" items={claims} {...list}>
      {(claim, index) => <ClaimRow key={index} claim={claim} />}
    </CappedGroup>
  )
}
