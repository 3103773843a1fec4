import type { ReactNode } from 'react'
import type { SessionId } from '../../../shared/models/basics'
import type { Recovery } from '../../../shared/models/recovery'
import type { Session } from '../../../shared/models/session'
import { call } from '../../api/bridge'
import { attempt } from '../../domain/attempt'
import { withFolder } from '../../domain/folders'
import { useTilde } from '../../domain/status'
import { announce } from '../../stores/toast'
import { Button } from '../../ui/Button'
import { Callout } from '../../ui/Callout'
import { WithCode } from '../../ui/text/WithCode'
import { useReopening } from './resume'

/** The evidence for the ending, and whatever limits what Baton can say or do. */
export function Situation({
  session,
  recovery,
}: {
  session: Session
  recovery: Recovery
}): ReactNode {
  const tilde = useTilde()
  const { plan, refusal } = useReopening(session)
  const { folder, folderNote, isFolderMissing } = recovery
  const locate = (): void => attempt(() => askForFolder(session.id))
  return (
    <>
      <div className="ending detail">
        <p>
          <WithCode text={session.endingDetail} />
          {session.live && ' Resuming it would put two agents in one folder.'}
          {refusal &&
            session.ending === 'unknown' &&
            folder &&
            !isFolderMissing &&
            ' It cannot be resumed while it may still be running.'}
        </p>
        {folderNote && !isFolderMissing && (
          <p>{folder ? folderNote.replace(folder, tilde(folder)) : folderNote}</p>
        )}
        {plan && plan.folder !== session.cwd && (
          <p>
            Its folder is now <code>{tilde(plan.folder)}</code>.{' '}
            <Button variant="link" onClick={locate}>
              Change…
            </Button>
          </p>
        )}
      </div>
      {isFolderMissing && folder && (
        <Callout
          tone="warn"
          lead="Folder missing"
          actions={<Button onClick={locate}>Say where it is now…</Button>}
        >
          <code>{tilde(folder)}</code> is gone, so its edits cannot be checked.
        </Callout>
      )}
    </>
  )
}

function askForFolder(id: SessionId): Promise<void> {
  return withFolder(
    { title: 'Where is the folder now?', act: 'Use this folder' },
    async (folder) => {
      await call('recovery.relocate', { id, folder })
      announce('Edits are now checked in that folder', () =>
        call('recovery.relocate', { id, folder: null }),
      )
    },
  )
}
