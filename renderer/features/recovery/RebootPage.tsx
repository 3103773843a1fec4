import { type ReactNode, useState } from 'react'
import { formatCount } from '../../../shared/format/amount'
import { formatMoment } from '../../../shared/format/time'
import type { SessionId } from '../../../shared/models/basics'
import type { Session } from '../../../shared/models/session'
import { call } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { CommandButton } from '../../domain/CommandButton'
import { sessionTitle } from '../../domain/entries'
import { PageFrame } from '../../domain/PageFrame'
import { useNow, useProjectLabel } from '../../domain/status'
import { showRecovery } from '../../stores/navigation'
import { announce, complain } from '../../stores/toast'
import { Button } from '../../ui/Button'
import { Facts } from '../../ui/Facts'
import { TickRow, toggled } from '../../ui/TickRow'
import { Empty, Loaded } from '../../ui/states'
import './recovery.css'

/** The sessions that were live when the computer shut down. */
export function RebootPage(): ReactNode {
  return (
    <Loaded query={useQuery('reboot.sessions', {})} isPane>
      {(sessions) =>
        sessions.length > 0 ? (
          <Checklist sessions={sessions} />
        ) : (
          <Empty title="Nothing left to reopen">
            <p>After a restart, the sessions that were running are listed here.</p>
            <CommandButton id="project.all" />
          </Empty>
        )
      }
    </Loaded>
  )
}

function Checklist({ sessions }: { sessions: Session[] }): ReactNode {
  const [unticked, setUnticked] = useState<SessionId[]>([])
  const [problems, setProblems] = useState(new Map<SessionId, string | null>())
  const [isOpening, setOpening] = useState(false)
  const ids = sessions.map(({ id }) => id).filter((id) => !unticked.includes(id))
  const which = ids.length === sessions.length ? 'all' : String(ids.length)

  async function reopen(): Promise<void> {
    setOpening(true)
    const results = await call('reboot.reopen', { ids }).finally(() => setOpening(false))
    setProblems(new Map(results.map(({ id, problem }) => [id, problem])))
    const failed = results.filter(({ problem }) => problem !== null).length
    if (failed > 0) complain(`${formatCount(failed, 'session')} could not be reopened`)
    else announce(`Reopened ${formatCount(results.length, 'session')}`)
  }

  async function dismiss(): Promise<void> {
    await call('reboot.dismiss', { ids })
    announce(`Dismissed ${formatCount(ids.length, 'session')}, which the timeline keeps`, () =>
      call('reboot.restore', { ids }),
    )
  }

  const isOff = isOpening || ids.length === 0
  return (
    <PageFrame
      title="Running before the restart"
      facts={['Each reopens in a terminal of its own, and waits for you.']}
    >
      <div className="stack">
        <ul className="ruled checklist" aria-label="Sessions">
          {sessions.map((session) => (
            <SessionRow
              key={session.id}
              session={session}
              isTicked={ids.includes(session.id)}
              problem={problems.get(session.id) ?? null}
              onTick={(isTicked) => setUnticked(toggled(unticked, session.id, !isTicked))}
            />
          ))}
        </ul>
        <div className="row">
          <Button variant="primary" disabled={isOff} onClick={() => attempt(reopen)}>
            Reopen {which}
          </Button>
          <Button disabled={isOff} onClick={() => attempt(dismiss)}>
            Dismiss {which}
          </Button>
        </div>
      </div>
    </PageFrame>
  )
}

interface SessionRowProps {
  session: Session
  isTicked: boolean
  /** Why it could not be reopened. */
  problem: string | null
  onTick: (isTicked: boolean) => void
}

function SessionRow({ session, isTicked, problem, onTick }: SessionRowProps): ReactNode {
  const now = useNow()
  const labelOf = useProjectLabel()
  const facts = [
    labelOf(session.project),
    session.needsRecovery && <span className="bad">{session.endingLabel}</span>,
    session.branch,
    session.endedAt && formatMoment(session.endedAt, now),
  ]
  return (
    <li className="row">
      <TickRow className="tick-row grow" isTicked={isTicked} onTick={onTick}>
        <span className="grow">
          <strong className="clip" dir="auto">
            {sessionTitle(session)}
          </strong>
          <span className="detail clip">
            <Facts of={facts} />
          </span>
          {problem && <span className="bad">{problem}</span>}
        </span>
      </TickRow>
      <Button aria-label={`Show ${sessionTitle(session)}`} onClick={() => showRecovery(session.id)}>
        Show
      </Button>
    </li>
  )
}
