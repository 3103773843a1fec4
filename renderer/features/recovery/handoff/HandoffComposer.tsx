import { type ReactNode, use, useState } from 'react'
import type { Input } from '../../../../shared/contract'
import type { Session } from '../../../../shared/models/session'
import type { Prefill, Saved } from '../../../../shared/models/writing'
import { call } from '../../../api/bridge'
import { setAnswer, useQuery } from '../../../api/use-query'
import { attempt } from '../../../domain/attempt'
import { withFolder } from '../../../domain/folders'
import { saveNow } from '../../../domain/saving'
import { NO_ADDRESS, TeamPartsContext } from '../../../domain/team'
import { announce } from '../../../stores/toast'
import { Button } from '../../../ui/Button'
import { Callout } from '../../../ui/Callout'
import { Loaded } from '../../../ui/states'
import { Composer } from '../Composer'
import { Checkpoints } from './Checkpoints'
import { Destination } from './Destination'
import { Fields } from './Fields'
import { FilePreview } from './FilePreview'
import './handoff-composer.css'
import { Receipt } from './Receipt'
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
  const [keptWish, setKeptWish] = useState(wish)
  const [saved, setSaved] = useState<Saved | null>(null)
  const [round, setRound] = useState(0)
  const query = useQuery('writing.draft', keptWish)

  async function restart(): Promise<void> {
    setAnswer('writing.draft', keptWish, await call('writing.draft', keptWish))
    setRound((count) => count + 1)
  }

  if (saved) return <Receipt saved={saved} />
  if (query.error?.code === 'not-found' && query.error.path !== null) {
    const choose = (folder: string): void => setKeptWish({ ...keptWish, folder })
    return <NoFolder message={query.error.message} choose={choose} />
  }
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
      await saveNow(() =>
        call('writing.keepDraft', { target, draft, prefilled: prefill.prefilled }),
      )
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

function NoFolder(props: { message: string; choose: (folder: string) => void }): ReactNode {
  const question = { title: 'Which folder should get the handoff?', act: 'Use this folder' }
  return (
    <Callout
      tone="warn"
      lead="Folder missing"
      actions={
        <Button onClick={() => attempt(() => withFolder(question, props.choose))}>
          Choose a folder…
        </Button>
      }
    >
      {props.message}
    </Callout>
  )
}
