import type { ReactNode } from 'react'
import { extensionOf } from '../../../shared/format/path'
import { formatDay } from '../../../shared/format/time'
import { formatEvidence, isProblem, VERDICT_WORDS } from '../../../shared/format/validation'
import { ITEM_NAMES } from '../../../shared/format/section'
import type { Claim, Verdict } from '../../../shared/models/validation'
import type { Mark } from '../../domain/entries'
import { useNow } from '../../domain/status'
import { showSourceLine } from '../../stores/navigation'
import { Diff } from '../../ui/diff/Diff'
import { fromUnified, tightened } from '../../ui/diff/hunks'
import { PathText } from '../../ui/PathText'
import { StatusMark } from '../../ui/StatusMark'
import { Markdown } from '../../ui/text/Markdown'
import { WithCode } from '../../ui/text/WithCode'

const MARKS: Record<Verdict, Mark> = {
  broken: { shape: 'cross', tone: 'bad' },
  changed: { shape: 'half', tone: 'warn' },
  holds: { shape: 'check', tone: 'ok' },
  unchecked: { shape: 'dashed-ring', tone: 'dim' },
}

const RECLASSIFIED = {
  done: 'May be done',
  partial: ITEM_NAMES.partial,
  notDone: ITEM_NAMES.notDone,
}

export function ClaimRow({ claim }: { claim: Claim }): ReactNode {
  const { verdict, section, reclassifiedAs, line } = claim
  return (
    <li className="claim">
      <div className="claim-verdict">
        <StatusMark {...MARKS[verdict]}>{VERDICT_WORDS[verdict]}</StatusMark>
        <button
          type="button"
          className="detail"
          title={`Show line ${line} in the source`}
          onClick={() => showSourceLine(line)}
        >
          {reclassifiedAs ? (
            <>
              <del>{ITEM_NAMES[section]}</del> <span>{RECLASSIFIED[reclassifiedAs]}</span>
            </>
          ) : (
            ITEM_NAMES[section]
          )}
        </button>
      </div>
      <div>
        <Markdown text={claim.text} />
        <p className="detail">
          <WithCode text={formatEvidence(claim)} />
        </p>
        {isProblem(claim) && <Evidence claim={claim} />}
      </div>
    </li>
  )
}

function Evidence({ claim: { hunk, commit } }: { claim: Claim }): ReactNode {
  const now = useNow()
  if (!hunk) return null
  const { startLine, lines } = tightened(fromUnified(hunk))
  const caption = (
    <>
      <span className="grow">
        <PathText path={startLine > 1 ? `${hunk.path}:${startLine}` : hunk.path} />
      </span>
      {commit && (
        <span className="clip" title={commit.subject}>
          {commit.sha.slice(0, 7)} · {formatDay(commit.at, now)}
        </span>
      )}
    </>
  )
  return (
    <Diff
      label={`Change to ${hunk.path}`}
      caption={caption}
      // The caption has the line number.
      hunks={[{ startLine: 1, lines }]}
      language={extensionOf(hunk.path)}
    />
  )
}
