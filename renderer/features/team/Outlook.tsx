import { type ReactNode, useState } from 'react'
import { toOutcome } from '../../../shared/errors'
import type { TeamDetail } from '../../../shared/models/team'
import type { TeamDraft } from '../../../shared/models/team-sending'
import type { WriteTarget } from '../../../shared/models/writing'
import { call } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { attempt } from '../../domain/attempt'
import { saveNow } from '../../domain/saving'
import type { TeamSending } from '../../domain/team'
import { showPage } from '../../stores/navigation'
import { showSent } from '../../stores/team'
import { Button } from '../../ui/Button'
import { Callout } from '../../ui/Callout'
import { PathText } from '../../ui/PathText'
import { TickRow } from '../../ui/TickRow'
import { Loaded } from '../../ui/states'
import { Shape } from '../../ui/StatusMark'
import { useRested } from '../../ui/use-rested'
import './team.css'
import { useSending } from './use-sending'

const TYPING_REST_MS = 400

/** The composer's output: what sending would write, where that would go, and the button. */
export function Outlook(sending: TeamSending): ReactNode {
  const { team, draft } = useSending(sending)
  return (
    <Loaded query={team}>
      {(loaded) => (
        <Sending key={loaded.workspace} team={loaded} draft={draft} target={sending.target} />
      )}
    </Loaded>
  )
}

function Sending({
  team,
  draft,
  target,
}: {
  team: TeamDetail
  draft: TeamDraft
  target: WriteTarget
}): ReactNode {
  const { workspace, consents } = team
  const [mayPush, setMayPush] = useState(false)
  const [isSaving, setSaving] = useState(false)
  const [problem, setProblem] = useState<string | null>(null)
  const isComplete = draft.topic.trim() !== '' && draft.briefing.trim() !== ''
  const input = { workspace, draft, folder: target.folder }
  // A preview asks git about every repository, so it waits until typing rests.
  const rested = useRested(JSON.stringify(isComplete ? input : null), TYPING_REST_MS)
  const { data: preview, error } = useQuery(
    'team.preview',
    JSON.parse(rested) as typeof input | null,
  )
  const pushes = mayPush || consents.some(({ kind, state }) => kind === 'push' && state === 'on')
  const canSend = isComplete && !isSaving

  async function send(): Promise<void> {
    setSaving(true)
    const saved = await toOutcome(() => call('team.save', input))
    setSaving(false)
    setProblem(saved.ok ? null : saved.error.message)
    if (!saved.ok) return
    const handoff = { workspace, id: saved.value.id }
    showSent(handoff)
    await Promise.all([
      call('team.deliver', { ...handoff, mayPush, followsUp: true }),
      saveNow(() => call('writing.keepDraft', { target, draft: null })),
    ])
  }

  const failure = problem ?? error?.message
  return (
    <>
      {preview && (
        <>
          <div className="detail">
            <PathText path={`memory/${preview.file}`} />
          </div>
          <pre role="group" aria-label="Preview" className="output-text" tabIndex={0}>
            {preview.text}
          </pre>
          <p className="detail">
            <span className="warn">{preview.notes.join(' ')}</span>
          </p>
        </>
      )}
      {!isComplete && (
        <Callout tone="dim" lead="Nothing to hand off yet">
          A topic and a short briefing are enough to leave a note.
        </Callout>
      )}
      {failure && (
        <Callout role="alert" tone="bad" lead="Cannot be saved">
          {failure}
        </Callout>
      )}
      <Destinations team={team} mayPush={mayPush} setMayPush={setMayPush} />
      <div className="row">
        <p className="detail grow">
          Nothing else leaves this machine.{' '}
          <Button variant="link" onClick={() => showPage('settings')}>
            Settings
          </Button>
        </p>
        <Button variant="primary" aria-disabled={!canSend} onClick={() => canSend && attempt(send)}>
          {pushes ? 'Send' : 'Save without pushing'}
        </Button>
      </div>
    </>
  )
}

interface DestinationsProps {
  team: TeamDetail
  mayPush: boolean
  setMayPush: (mayPush: boolean) => void
}

function Destinations({ team: { consents }, mayPush, setMayPush }: DestinationsProps): ReactNode {
  const push = consents.find(({ kind }) => kind === 'push')
  return (
    <div role="group" aria-label="What goes where" className="card-lines">
      {push?.destination && push.state !== 'on' && (
        <TickRow className="" isTicked={mayPush} onTick={setMayPush}>
          <span>
            Push it this once <span className="own-line dim mono">{push.destination}</span>
          </span>
        </TickRow>
      )}
      {consents
        .filter(({ kind, state }) => state === 'on' && kind !== 'fetch')
        .map(({ kind, title, destination }) => (
          <p key={kind}>
            <Shape shape="check" tone="ok" />
            <span className="clip" title={destination ?? ''}>
              {title} <span className="dim mono">{destination}</span>
            </span>
          </p>
        ))}
    </div>
  )
}
