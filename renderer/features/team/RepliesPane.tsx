import type { ReactNode } from 'react'
import { REPLY_WORDS } from '../../../shared/format/team'
import { formatDay, formatMoment } from '../../../shared/format/time'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { openHandoffById } from '../../domain/open'
import { useNow } from '../../domain/status'
import type { TeamHandoff } from '../../stores/team'
import { Button } from '../../ui/Button'
import { Callout } from '../../ui/Callout'
import { PaneHeader } from '../../ui/PaneHeader'
import { Loaded } from '../../ui/states'
import { Card } from './Card'
import { REPLY_MARKS } from './marks'

/** A handoff that the user sent, under what teammates have made of it. */
export function RepliesPane({ handoff }: { handoff: TeamHandoff }): ReactNode {
  const now = useNow()
  return (
    <Loaded query={useQuery('team.received', handoff)} isPane>
      {({ card, replies, handoffId }) => (
        <div className="pane">
          <PaneHeader
            title={card.topic}
            facts={[
              card.recipients.length > 0 ? `To ${card.recipients.join(', ')}` : 'Unaddressed',
              formatDay(`${card.date}T00:00`, now),
              card.project,
              replies.length === 0 && 'No reply yet',
            ]}
            actions={
              handoffId !== null && (
                <Button onClick={() => attempt(() => openHandoffById(handoffId))}>View</Button>
              )
            }
          />
          <div role="group" aria-label="Card" className="pane-body card-body" tabIndex={0}>
            <div className="stack readable">
              {replies.map(({ from, status, note, at }) => (
                <Callout
                  key={from}
                  tone={REPLY_MARKS[status].tone}
                  lead={REPLY_WORDS[status]}
                  details={`${from} · ${formatMoment(at, now)}`}
                >
                  {note}
                </Callout>
              ))}
              <Card card={card} />
            </div>
          </div>
        </div>
      )}
    </Loaded>
  )
}
