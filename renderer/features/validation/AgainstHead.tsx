import type { ReactNode } from 'react'
import { formatVerdictCounts, isProblem, STATUS_WORDS } from '../../../shared/format/validation'
import type { HandoffId } from '../../../shared/models/basics'
import type { Claim, Validation, Verdict } from '../../../shared/models/validation'
import { useQuery } from '../../api/use-query'
import { STATUS_MARKS } from '../../domain/validation'
import { Callout } from '../../ui/Callout'
import { Capped } from '../../ui/Capped'
import { Group } from '../../ui/Group'
import { Loaded } from '../../ui/states'
import { WithCode } from '../../ui/text/WithCode'
import { BaseFacts } from './BaseFacts'
import { ClaimRow } from './ClaimRow'
import './validation.css'

const FIRST_PROBLEMS = 50
const FIRST_THAT_HOLD = 4

export function AgainstHead({ id }: { id: HandoffId }): ReactNode {
  const query = useQuery('validation.get', { target: { handoff: id } })
  return <Loaded query={query}>{(validation) => <Report validation={validation} />}</Loaded>
}

function Report({ validation }: { validation: Validation }): ReactNode {
  const { status, summary, counts, notes, base, claims } = validation
  const withVerdict = (verdict: Verdict): Claim[] =>
    claims.filter((claim) => claim.verdict === verdict)
  const problems = [...withVerdict('broken'), ...withVerdict('changed')]
  const isNothingChecked = !claims.some((claim) => isProblem(claim) || claim.verdict === 'holds')
  return (
    <div className="stack readable">
      <Callout
        role="status"
        tone={STATUS_MARKS[status].tone}
        lead={STATUS_WORDS[status]}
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

function Claims({
  label,
  claims,
  first,
}: {
  label: string
  claims: Claim[]
  first: number
}): ReactNode {
  if (claims.length === 0) return null
  return (
    <Group label={label}>
      <ul className="ruled" aria-label={label}>
        <Capped items={claims} first={first}>
          {(claim, index) => <ClaimRow key={index} claim={claim} />}
        </Capped>
      </ul>
    </Group>
  )
}
