import type { ReactNode } from 'react'
import { AGENTS } from '../../../shared/agents'
import { formatCount, formatNumber, formatSize } from '../../../shared/format/amount'
import { formatDuration, formatMoment, formatWritten } from '../../../shared/format/time'
import type { Session } from '../../../shared/models/session'
import { attempt } from '../../domain/attempt'
import type { Tab } from '../../domain/DetailPane'
import { handoffFate, handoffMark, handoffTitle, type SessionDetail } from '../../domain/entries'
import { openHandoff } from '../../domain/open'
import { useNow, useTilde } from '../../domain/status'
import { WarningList } from '../../domain/WarningList'
import { Button } from '../../ui/Button'
import { EntryLines } from '../../ui/EntryLines'
import { Group } from '../../ui/Group'
import { PathText } from '../../ui/PathText'
import { Properties } from '../../ui/Properties'
import { WithCode } from '../../ui/text/WithCode'
import { exportSession } from './commands'

export function detailsTab(detail: SessionDetail): Tab {
  const count = detail.warnings.length
  return {
    id: 'details',
    label: count > 0 ? `Details · ${formatCount(count, 'warning')}` : 'Details',
    content: <Details detail={detail} />,
  }
}

function Details({ detail }: { detail: SessionDetail }): ReactNode {
  const { session, handoffs, warnings, generations } = detail
  const now = useNow()
  const tilde = useTilde()
  return (
    <div className="stack readable">
      <About session={session} />
      {warnings.length > 0 && (
        <Group label="Warnings">
          <WarningList warnings={warnings} />
        </Group>
      )}
      {handoffs.length > 0 && (
        <Group label="Handoffs it wrote">
          {handoffs.map((handoff) => (
            <button
              key={handoff.id}
              type="button"
              className="entry"
              onClick={() => openHandoff(handoff)}
            >
              <EntryLines
                mark={handoffMark(handoff)}
                title={handoffTitle(handoff)}
                aside={formatWritten(handoff, now)}
                facts={[tilde(handoff.path), handoffFate(handoff)]}
              />
            </button>
          ))}
        </Group>
      )}
      {generations.length > 0 && (
        <Group label="Copies in the archive">
          <ul className="ruled">
            {generations.toReversed().map(({ generation, bytes, keptAt }, index) => (
              <li key={generation} className="row">
                <span className="grow">
                  {index === 0 ? 'Latest copy' : 'Before the file was cut or replaced'}
                  <span className="detail">
                    {' '}
                    · {formatSize(bytes)} · {formatMoment(keptAt, now)}
                  </span>
                </span>
                <Button onClick={() => attempt(() => exportSession(session, generation))}>
                  Export…
                </Button>
              </li>
            ))}
          </ul>
        </Group>
      )}
    </div>
  )
}

function About({ session }: { session: Session }): ReactNode {
  const now = useNow()
  const tilde = useTilde()
  const { toolCallCount, toolErrorCount, editCount } = session
  const calls = [
    formatNumber(toolCallCount),
    editCount > 0 && formatCount(editCount, 'edit'),
    toolErrorCount > 0 && `${formatNumber(toolErrorCount)} failed`,
  ]
  return (
    <Properties
      of={{
        Ending: <WithCode text={session.endingDetail} />,
        Started: session.startedAt && formatMoment(session.startedAt, now),
        'Last active': session.endedAt && formatMoment(session.endedAt, now),
        'Time at work': session.activeMs >= 1000 && formatDuration(session.activeMs),
        Prompts: formatNumber(session.promptCount),
        'Tool calls': calls.filter(Boolean).join(' · '),
        Compactions: session.compactionCount > 0 && formatNumber(session.compactionCount),
        Agent: AGENTS[session.agent].product,
        Folder: session.cwd && <PathText path={tilde(session.cwd)} />,
        Branch: session.branch && <code>{session.branch}</code>,
        Transcript: <PathText path={tilde(session.transcriptPath)} />,
        'Session id': <code>{session.id}</code>,
      }}
    />
  )
}
