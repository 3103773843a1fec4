import { type ReactNode, useEffect, useState } from 'react'
import type { Input } from '../../../shared/contract'
import type { TeamDetail } from '../../../shared/models/team'
import { useQuery } from '../../api/use-query'
import { showPage } from '../../stores/navigation'
import { Button } from '../../ui/Button'
import { Group } from '../../ui/Group'
import { Shape } from '../../ui/StatusMark'
import { CodeBlock } from '../../ui/text/Code'

interface OutlookProps {
  team: TeamDetail
  /** Null while the topic or the briefing is missing. */
  sending: Input<'team.preview'> | null
  mayPush: boolean
  setMayPush: (mayPush: boolean) => void
}

const TYPING_REST_MS = 400

/** A preview asks git about every repository, so it waits until typing rests. */
function useRested<Value>(value: Value): Value {
  const json = JSON.stringify(value)
  const [rested, setRested] = useState(json)
  useEffect(() => {
    const timer = setTimeout(() => setRested(json), TYPING_REST_MS)
    return () => clearTimeout(timer)
  }, [json])
  return JSON.parse(rested) as Value
}

/** What sending would write, and where that would go. */
export function Outlook({ team, sending, mayPush, setMayPush }: OutlookProps): ReactNode {
  const { data: preview, error } = useQuery('team.preview', useRested(sending))
  const allowed = team.consents.filter(({ kind, state }) => state === 'on' && kind !== 'fetch')
  const push = team.consents.find(({ kind }) => kind === 'push')
  return (
    <div className="stack">
      <Group label="What goes where">
        <ul className="card-lines">
          {push?.destination && push.state !== 'on' && (
            <li>
              <input
                id="push-once"
                type="checkbox"
                checked={mayPush}
                onChange={({ target }) => setMayPush(target.checked)}
              />
              <label htmlFor="push-once">
                Push it this once <span className="destination mono">{push.destination}</span>
              </label>
            </li>
          )}
          {allowed.map(({ kind, title, destination }) => (
            <li key={kind}>
              <Shape shape="check" tone="ok" />
              <div>
                {title} <span className="destination mono">{destination}</span>
              </div>
            </li>
          ))}
        </ul>
        <p className="detail">
          Nothing else leaves this machine.{' '}
          <Button variant="link" onClick={() => showPage('settings')}>
            Change in Settings
          </Button>
        </p>
      </Group>
      {error && <p className="bad">{error.message}</p>}
      {preview && (
        <Group label={`memory/${preview.file}`}>
          {preview.notes.map((note) => (
            <p key={note} className="warn">
              {note}
            </p>
          ))}
          <CodeBlock code={preview.text} language={null} />
        </Group>
      )}
      {preview && allowed.some(({ kind }) => kind === 'notify') && (
        <Group label="Notice">
          <CodeBlock code={preview.notice} language={null} />
        </Group>
      )}
    </div>
  )
}
