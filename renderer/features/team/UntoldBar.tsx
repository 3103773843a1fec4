import type { ReactNode } from 'react'
import type { InboxEntry } from '../../../shared/models/team-inbox'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { announce } from '../../stores/toast'
import { Button } from '../../ui/Button'
import { saveTriage } from './actions'

/** Offers to push a status once. With the push consent there is no need: each sync tries again. */
export function UntoldBar({ entry }: { entry: InboxEntry }): ReactNode {
  const team = useQuery('team.get', { workspace: entry.workspace }).data
  const push = team?.consents.find(({ kind }) => kind === 'push')
  if (!push?.destination || push.state === 'on') return null

  async function tell(): Promise<void> {
    await saveTriage([entry], true)
    announce(`${entry.author} will see it after a fetch`)
  }
  return (
    <div className="action-bar row">
      <p className="grow detail">
        {entry.author} has not been told.
        <span className="own-line dim mono clip" title={push.destination}>
          {push.destination}
        </span>
      </p>
      <Button onClick={() => attempt(tell)}>Push the status</Button>
    </div>
  )
}
