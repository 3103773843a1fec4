import { type ReactNode, useState } from 'react'
import type { Input } from '../../../../shared/contract'
import type { Session } from '../../../../shared/models/session'
import type { Prefill, Saved } from '../../../../shared/models/writing'
import { call } from '../../../api/bridge'
import { setAnswer, useQuery } from '../../../api/use-query'
import { attempt } from '../../../domain/attempt'
import { openHandoff } from '../../../domain/open'
import { saveNow } from '../../../domain/saving'
import { useTilde } from '../../../domain/status'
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
}

export function HandoffComposer({ wish, session }: HandoffComposerProps): ReactNode {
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
  onSaved: (saved: Saved) => void
  /** Loads the draft anew. */
  restart: () => Promise<void>
}

function Form({ prefill, session, onSaved, restart }: FormProps): ReactNode {
  const form = useHandoffForm(prefill)
  const { target, draft } = form.request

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
          <Destination form={form} />
          {session && <Checkpoints session={session} />}
          <Fields form={form} />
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
      output={<FilePreview form={form} onSaved={onSaved} />}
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
