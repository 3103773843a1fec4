import { type ReactNode, use, useState } from 'react'
import type { Input } from '../../../../shared/contract'
import type { Session } from '../../../../shared/models/session'
import type { Prefill, Saved } from '../../../../shared/models/writing'
import { call } from '../../../api/bridge'
import { setAnswer, useQuery } from '../../../api/use-query'
import { attempt } from '../../../domain/attempt'
import { openHandoff } from '../../../domain/open'
import { saveNow } from '../../../domain/saving'
import { useTilde } from '../../../domain/status'
import { NO_ADDRESS, TeamPartsContext } from '../../../domain/team'
import { announce } from '../../../stores/toast'
import { Button } from '../../../ui/Button'
import { Callout } from '../../../ui/Callout'
import { Loaded } from '../../../ui/states'
import { WithCode } from '../../../ui/text/WithCode'
import { Composer } from '../Composer'
import { Checkpoints } from './Checkpoints'
import { Destination } from './Destination'
import { Fields } from './Fields'
import { FilePreview } from './FilePreview'
import './handoff-composer.css'
import { useHandoffForm } from './use-handoff-form'

interface HandoffComposerProps {
  wish: Input<'writing.draft'>
  session?: Session
  /** Starts with the team chosen, in place of the project's dialect. */
  isForTeam?: boolean
}

export function HandoffComposer({
  wish,
  session,
  isForTeam = false,
}: HandoffComposerProps): ReactNode {
  // Saving clears a session's need for recovery, which must not start another draft.
  const [firstWish] = useState(wish)
  const [saved, setSaved] = useState<Saved | null>(null)
  const [round, setRound] = useState(0)
  const query = useQuery('writing.draft', firstWish)

  async function restart(): Promise<void> {
    setAnswer('writing.draft', firstWish, await call('writing.draft', firstWish))
    setRound((count) => count + 1)
  }

  if (saved) return <Receipt saved={saved} />
  return (
    <Loaded query={query}>
      {(prefill) => (
        <Form
          key={round}
          prefill={prefill}
          session={session}
          startsForTeam={isForTeam}
          onSaved={setSaved}
          restart={restart}
        />
      )}
    </Loaded>
  )
}

interface FormProps {
  prefill: Prefill
  session: Session | undefined
  startsForTeam: boolean
  onSaved: (saved: Saved) => void
  /** Loads the draft anew. */
  restart: () => Promise<void>
}

function Form({ prefill, session, startsForTeam, onSaved, restart }: FormProps): ReactNode {
  const form = useHandoffForm(prefill)
  const { target, draft } = form.request
  const [isForTeam, setForTeam] = useState(startsForTeam)
  const [address, setAddress] = useState(NO_ADDRESS)
  const team = isForTeam ? use(TeamPartsContext) : null
  const sending = { target, draft, address, setAddress }

  async function reset(): Promise<void> {
    await saveNow(() => call('writing.keepDraft', { target, draft: null }))
    await restart()
    announce('Your changes to the draft are gone', async () => {
      await saveNow(() => call('writing.keepDraft', { target, draft }))
      await restart()
    })
  }

  return (
    <Composer
      input={
        <>
          <Destination form={form} isForTeam={isForTeam} setForTeam={setForTeam} />
          {team?.address(sending)}
          {session && <Checkpoints session={session} />}
          <Fields form={form} isForTeam={isForTeam} />
          {form.isEdited && (
            <p className="detail">
              Your changes are kept until you save.{' '}
              <Button variant="link" onClick={() => attempt(reset)}>
                Reset
              </Button>
            </p>
          )}
        </>
      }
      output={team ? team.output(sending) : <FilePreview form={form} onSaved={onSaved} />}
    />
  )
}

function Receipt({ saved: { path, report, warnings, handoff } }: { saved: Saved }): ReactNode {
  const tilde = useTilde()
  return (
    <div className="stack readable">
      <Callout
        role="status"
        tone="ok"
        lead="Saved"
        actions={
          handoff && (
            <Button variant="primary" autoFocus onClick={() => openHandoff(handoff)}>
              Open handoff
            </Button>
          )
        }
      >
        <code>{tilde(path)}</code>
      </Callout>
      {warnings.map((warning) => (
        <Callout key={warning} tone="warn" lead="Warning">
          <WithCode text={warning} />
        </Callout>
      ))}
      <p className="plain-text dim">
        <WithCode text={report.join('\n')} />
      </p>
    </div>
  )
}
