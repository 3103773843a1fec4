import type { ReactNode } from 'react'
import { AGENTS } from '../../../shared/agents'
import { formatCount } from '../../../shared/format/amount'
import { formatMoment } from '../../../shared/format/time'
import type { SessionId } from '../../../shared/models/basics'
import type { Session } from '../../../shared/models/session'
import { useQuery } from '../../api/use-query'
import { CommandButton } from '../../domain/CommandButton'
import { DetailPane, type Tab } from '../../domain/DetailPane'
import { endingOf, type SessionDetail, sessionFate, sessionTitle } from '../../domain/entries'
import { useNow, useProjectLabel } from '../../domain/status'
import { useNavigation } from '../../stores/navigation'
import { Callout } from '../../ui/Callout'
import { Loaded } from '../../ui/states'
import { StatusMark } from '../../ui/StatusMark'
import { useRested } from '../../ui/use-rested'
import { useRenaming } from './renaming'
import { TitleField } from './TitleField'

interface SessionPaneProps {
  id: SessionId
  /** Its place among the sessions to recover. */
  position?: ReactNode
  /** More buttons, before the usual ones. */
  actions?: ReactNode
  tabs: (detail: SessionDetail) => [Tab, ...Tab[]]
}

export function SessionPane({ id, position, actions, tabs }: SessionPaneProps): ReactNode {
  const now = useNow()
  const labelOf = useProjectLabel()
  const isWriting = useNavigation((state) => state.tab === 'write')
  const renamingId = useRenaming((state) => state.id)
  const query = useQuery('sessions.get', { id })
  return (
    <Loaded query={query} isPane>
      {(detail) => {
        const { session } = detail
        const ending = endingOf(session)
        const fate = sessionFate(session)
        const resume = <CommandButton id="recovery.resume" variant="primary" />
        return (
          <DetailPane
            title={sessionTitle(session)}
            titleField={renamingId === session.id && <TitleField session={session} />}
            facts={[
              ending && (
                <StatusMark shape={ending.shape} tone={ending.tone}>
                  <span title={session.endingDetail}>{ending.label}</span>
                </StatusMark>
              ),
              AGENTS[session.agent].product,
              labelOf(session.project),
              session.branch,
              session.endedAt && formatMoment(session.endedAt, now),
              fate && <span className="warn">{fate}</span>,
              session.live && session.context && <ContextFact {...session.context} />,
            ]}
            aside={position}
            footer={!isWriting && <HandoffOffer key={session.id} session={session} />}
            target={{ session: session.id }}
            isStale={query.isLoading}
            actions={
              <>
                {actions}
                <CommandButton id="session.restore">Put back</CommandButton>
              </>
            }
            primary={isWriting ? null : session.needsRecovery ? resume : undefined}
            tabs={tabs(detail)}
          />
        )
      }}
    </Loaded>
  )
}

function ContextFact({ tokens, checkpointTokens }: NonNullable<Session['context']>): ReactNode {
  return (
    <span className={tokens >= checkpointTokens ? 'warn' : undefined}>
      {formatCount(tokens, 'token')} in context
    </span>
  )
}

const OFFER_FOR_MS = 24 * 3_600_000
/** The answer takes a read of the whole session, so arrowing past one asks nothing. */
const REST_MS = 500

/** For a session that has lately ended with work in flight. One that was lost has its recovery. */
function HandoffOffer({ session }: { session: Session }): ReactNode {
  const { id, live, endedAt, needsRecovery, isDismissed } = session
  const now = useNow()
  const isRecent = endedAt !== null && Date.parse(now) - Date.parse(endedAt) < OFFER_FOR_MS
  const isDue = isRecent && !live && !needsRecovery && !isDismissed
  const hasRested = useRested(true, REST_MS, false)
  const offer = useQuery('writing.offer', isDue && hasRested ? { session: id } : null).data
  if (!offer) return null
  return (
    <Callout
      tone="accent"
      lead="Work is still open"
      actions={<CommandButton id="recovery.write">Write handoff…</CommandButton>}
    >
      {offer.question}
    </Callout>
  )
}
