import type { ReactNode } from 'react'
import { formatCount } from '../../../shared/format/amount'
import { formatDay } from '../../../shared/format/time'
import type { Base } from '../../../shared/models/validation'
import { useNow } from '../../domain/status'
import { Capped } from '../../ui/Capped'
import { PathText } from '../../ui/PathText'
import { Properties } from '../../ui/Properties'
import { WithCode } from '../../ui/text/WithCode'

const FIRST_ROWS = 4

/** The state that the handoff describes, beside the state now. */
export function BaseFacts({ base }: { base: Base }): ReactNode {
  const { branchThen, branchNow, uncommittedThen, uncommittedNow, commitsSince } = base
  const isInGit = base.source !== 'none' || branchNow !== null
  const branch = (name: string | null): ReactNode =>
    name ? <code>{name}</code> : <span className="dim">no branch</span>
  return (
    <div className="base-facts">
      <Properties
        of={{
          Base: <WithCode text={base.explanation} />,
          Branch:
            branchThen && branchThen !== branchNow ? (
              <>
                {branch(branchThen)} then, {branch(branchNow)} now
              </>
            ) : (
              isInGit && branch(branchNow)
            ),
          'Commits since': commitsSince !== null && <Commits base={base} count={commitsSince} />,
          'Uncommitted then': isInGit && <Paths paths={uncommittedThen} />,
          'Uncommitted now': isInGit && <Paths paths={uncommittedNow} />,
        }}
      />
    </div>
  )
}

function Commits({ base: { commits }, count }: { base: Base; count: number }): ReactNode {
  const now = useNow()
  if (count === 0) return <span className="dim">None</span>
  const total = count > commits.length && (
    <li>
      {formatCount(count, 'commit')}
      {commits.length > 0 && ', most recently:'}
    </li>
  )
  return (
    <Capped label="Commits since" lead={total} items={commits} first={FIRST_ROWS}>
      {({ sha, subject, at }) => (
        <li key={sha} className="row">
          <code className="dim">{sha.slice(0, 7)}</code>
          <span className="grow clip" title={subject}>
            {subject}
          </span>
          <time className="detail" dateTime={at}>
            {formatDay(at, now)}
          </time>
        </li>
      )}
    </Capped>
  )
}

function Paths({ paths }: { paths: string[] | null }): ReactNode {
  if (!paths?.length) return <span className="dim">{paths ? 'Nothing' : 'Not recorded'}</span>
  return (
    <Capped items={paths} first={FIRST_ROWS}>
      {(path) => (
        <li key={path}>
          <PathText path={path} />
        </li>
      )}
    </Capped>
  )
}
