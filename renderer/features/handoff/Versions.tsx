import { type ReactNode, useMemo, useState } from 'react'
import { formatWritten } from '../../../shared/format/time'
import type { HandoffId } from '../../../shared/models/basics'
import type { HandoffSummary } from '../../../shared/models/handoff'
import { useQuery } from '../../api/use-query'
import { handoffTitle, ORIGINS } from '../../domain/entries'
import { openHandoff } from '../../domain/open'
import { useNow } from '../../domain/status'
import { Diff } from '../../ui/diff/Diff'
import { countLines, hunksBetween } from '../../ui/diff/hunks'
import { LineCounts } from '../../ui/LineCounts'
import { Empty, Loaded } from '../../ui/states'
import { Dropped } from './Dropped'

const CONTEXT_LINES = 3

export function Versions({ shown }: { shown: HandoffSummary }): ReactNode {
  const keepsCopies = useQuery('settings.get', {}).data?.settings.keepCopies ?? true
  return (
    <Loaded query={useQuery('handoffs.versions', { id: shown.id })}>
      {(versions) =>
        versions.length > 1 ? (
          <Picker versions={versions} shownId={shown.id} />
        ) : (
          <Empty title="One version so far">
            <p>
              {keepsCopies
                ? 'When this file is overwritten, Baton keeps what it said, to compare here.'
                : '“Keep copies” is off in Settings, so what this file says is lost when it is overwritten.'}
            </p>
          </Empty>
        )
      }
    </Loaded>
  )
}

interface PickerProps {
  /** Newest first. */
  versions: HandoffSummary[]
  shownId: HandoffId
}

function Picker({ versions, shownId }: PickerProps): ReactNode {
  const now = useNow()
  // A version can be listed twice, so rows go by their numbers, which count from the oldest.
  const latest = versions.length
  const shown = latest - versions.findIndex(({ id }) => id === shownId)
  // An earlier version is compared with the latest, and the latest with the one before it.
  const [pair, setPair] = useState({ From: Math.min(shown, latest - 1), To: latest })
  const [from, to] = [Math.min(pair.From, pair.To), Math.max(pair.From, pair.To)]
  const [older, newer] = [versions[latest - from], versions[latest - to]]

  return (
    <div className="stack">
      <div className="versions">
        <table>
          <thead className="group-label">
            <tr>
              <th>From</th>
              <th>To</th>
              <th>Version</th>
              <th>Written</th>
            </tr>
          </thead>
          <tbody>
            {versions.map((version, index) => {
              const number = versions.length - index
              return (
                <tr key={number} aria-current={number === shown || undefined}>
                  {(['From', 'To'] as const).map((end) => (
                    <td key={end}>
                      <input
                        type="radio"
                        name={end}
                        aria-label={`${end} version ${number}`}
                        checked={pair[end] === number}
                        onChange={() => setPair({ ...pair, [end]: number })}
                      />
                    </td>
                  ))}
                  <td className="clip">
                    <button
                      type="button"
                      title="Open this version"
                      onClick={() => openHandoff(version)}
                    >
                      <span className="version-number dim">{number}</span> {handoffTitle(version)}
                    </button>{' '}
                    <span className="detail">
                      · {version.state === 'current' ? 'on disk now' : ORIGINS[version.origin]}
                    </span>
                  </td>
                  <td className="detail">{formatWritten(version, now)}</td>
                </tr>
              )
            })}
          </tbody>
        </table>
      </div>
      {newer && older && from !== to ? (
        <Comparison older={older.id} newer={newer.id} label={`Version ${from} to ${to}`} />
      ) : (
        <p className="dim">Pick two different versions to compare them.</p>
      )}
    </div>
  )
}

function Comparison(props: { older: HandoffId; newer: HandoffId; label: string }): ReactNode {
  const query = useQuery('handoffs.compare', { older: props.older, newer: props.newer })
  const { data } = query
  const hunks = useMemo(
    () => (data ? hunksBetween(data.older, data.newer, CONTEXT_LINES) : []),
    [data],
  )
  const caption = (
    <>
      <span className="grow">{props.label}</span>
      <LineCounts added={countLines(hunks, '+')} removed={countLines(hunks, '-')} />
    </>
  )
  return (
    <Loaded query={query}>
      {({ dropped }) => (
        <>
          <Dropped items={dropped} />
          {hunks.length > 0 ? (
            <Diff label={props.label} caption={caption} hunks={hunks} language={null} />
          ) : (
            <p className="dim">
              These two read the same. Only their line endings, encoding or hidden secrets differ.
            </p>
          )}
        </>
      )}
    </Loaded>
  )
}
