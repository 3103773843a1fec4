import type { ReactNode } from 'react'
import { formatMoment } from '../../../shared/format/time'
import type { SessionId } from '../../../shared/models/basics'
import { useQuery } from '../../api/use-query'
import { CommandButton } from '../../domain/CommandButton'
import { DetailPane } from '../../domain/DetailPane'
import {
  endingOf,
  type SessionDetail,
  sessionFacts,
  sessionFate,
  sessionTitle,
} from '../../domain/entries'
import { useNow, useProjectLabel } from '../../domain/status'
import { Loaded } from '../../ui/states'
import { StatusMark } from '../../ui/StatusMark'
import type { Tab } from '../../ui/Tabs'

interface SessionPaneProps {
  id: SessionId
  tabs: (detail: SessionDetail) => [Tab, ...Tab[]]
}

export function SessionPane({ id, tabs }: SessionPaneProps): ReactNode {
  const now = useNow()
  const labelOf = useProjectLabel()
  const query = useQuery('sessions.get', { id })
  return (
    <Loaded query={query} isPane>
      {(detail) => {
        const { session } = detail
        const ending = endingOf(session)
        const fate = sessionFate(session)
        return (
          <DetailPane
            title={sessionTitle(session)}
            facts={[
              ending && (
                <StatusMark shape={ending.shape} tone={ending.tone}>
                  <span title={session.endingDetail}>{ending.label}</span>
                </StatusMark>
              ),
              labelOf(session.project),
              session.branch,
              session.endedAt && formatMoment(session.endedAt, now),
              ...(fate ? [<span className="warn">{fate}</span>] : sessionFacts(session)),
            ]}
            target={{ session: session.id }}
            isStale={query.isLoading}
            actions={<CommandButton id="session.restore">Put back</CommandButton>}
            tabs={tabs(detail)}
          />
        )
      }}
    </Loaded>
  )
}
