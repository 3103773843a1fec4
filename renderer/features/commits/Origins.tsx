import type { ReactNode } from 'react'
import { formatMoment } from '../../../shared/format/time'
import type { Origin } from '../../../shared/models/history'
import type { Commit } from '../../../shared/models/timeline'
import { useQuery } from '../../api/use-query'
import { sessionTitle } from '../../domain/entries'
import { openSession } from '../../domain/open'
import { useNow } from '../../domain/status'
import { Facts } from '../../ui/Facts'
import { Group } from '../../ui/Group'
import { Loaded } from '../../ui/states'
import './commits.css'

/** The way from a commit back to the request behind it. */
export function Origins({ commit: { project, sha } }: { commit: Commit }): ReactNode {
  return (
    <Group label="Made in">
      <Loaded query={useQuery('history.why', { target: { folder: project, sha } })}>
        {({ origins }) =>
          origins.length === 0 ? (
            <p className="detail">No session is known to have made this commit.</p>
          ) : (
            origins.map((origin) => <OriginLink key={origin.session.id} {...origin} />)
          )
        }
      </Loaded>
    </Group>
  )
}

function OriginLink({ session, request, follows, anchor, at, evidence }: Origin): ReactNode {
  const now = useNow()
  const open = (): void => openSession(session, request?.anchor ?? anchor, at ?? undefined)
  return (
    <button type="button" className="origin" onClick={open}>
      <span className="detail clip">
        <Facts
          of={[
            at && formatMoment(at, now),
            request && `request ${request.number}`,
            <span key="title" className="accent">
              {sessionTitle(session)}
            </span>,
          ]}
        />
      </span>
      {request && <q dir="auto">{request.text}</q>}
      {follows && (
        <span className="detail clip">
          After <q dir="auto">{follows.text}</q>
        </span>
      )}
      <span className="detail">{evidence.join(' ')}</span>
    </button>
  )
}
