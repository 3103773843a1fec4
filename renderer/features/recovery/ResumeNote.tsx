import type { ReactNode } from 'react'
import { AGENT_NAMES } from '../../../shared/agents'
import type { Recovery } from '../../../shared/models/recovery'
import type { Session } from '../../../shared/models/session'
import { CommandButton } from '../../domain/CommandButton'
import { Fold } from '../../ui/Fold'
import { TickRow } from '../../ui/TickRow'
import { CodeBlock } from '../../ui/text/Code'
import { setSendsNote, useReopening, useSendsNote } from './resume'

/** What the terminal would get: the session itself with a note, or this prompt. */
export function ResumeNote(props: { session: Session; recovery: Recovery }): ReactNode {
  const { session } = props
  const { resumeNote: note, isFolderMissing } = props.recovery
  const { plan } = useReopening(session)
  const sendsNote = useSendsNote(session.id)
  return (
    <div className="resume-note detail">
      {plan?.obstacle ? (
        <p>
          <span className="warn">It cannot be resumed.</span> {plan.obstacle} A new session starts
          on this prompt.
        </p>
      ) : (
        plan &&
        note !== null && (
          <Fold
            head={sendsNote ? 'Resuming sends a note, not this prompt' : 'Resuming sends nothing'}
          >
            <div className="stack tight">
              <TickRow isTicked={sendsNote} onTick={(sends) => setSendsNote(session.id, sends)}>
                Send this note. The agent starts work on it at once.
              </TickRow>
              <CodeBlock code={note} language={null} />
            </div>
          </Fold>
        )
      )}
      <p className="other-ways">
        {!session.needsRecovery && <CommandButton id="recovery.resume" variant="link" />}
        {AGENT_NAMES.map((agent) => (
          <CommandButton key={agent} id={`recovery.start.${agent}`} variant="link" />
        ))}
        <CommandButton id="recovery.command" variant="link" />
        {!isFolderMissing && <CommandButton id="recovery.editor" variant="link" />}
      </p>
    </div>
  )
}
