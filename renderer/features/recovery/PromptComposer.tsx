import type { ReactNode } from 'react'
import type { Recovery } from '../../../shared/models/recovery'
import type { Session } from '../../../shared/models/session'
import { describePrompt } from '../../domain/resume-prompt'
import { Button } from '../../ui/Button'
import { Loaded } from '../../ui/states'
import { Composer } from './Composer'
import { Findings } from './Findings'
import { ResumeNote } from './ResumeNote'
import { Situation } from './Situation'
import { type RecoveryDraft, useRecovery } from './use-recovery'

const MAX_PROMPT_CHARS = 200_000

export function PromptComposer({ session }: { session: Session }): ReactNode {
  const draft = useRecovery(session.id)
  return (
    <Loaded query={draft.query}>
      {(recovery) => (
        <Composer
          input={
            <>
              <Situation session={session} recovery={recovery} />
              <Findings recovery={recovery} ticks={draft} />
            </>
          }
          output={
            <>
              <PromptEditor recovery={recovery} draft={draft} />
              <ResumeNote session={session} recovery={recovery} />
            </>
          }
        />
      )}
    </Loaded>
  )
}

function PromptEditor({
  recovery,
  draft,
}: {
  recovery: Recovery
  draft: RecoveryDraft
}): ReactNode {
  const { tokens, budget, isEdited } = recovery
  const text = draft.typed ?? recovery.prompt
  return (
    <>
      <div className="output-heading detail">
        <h2 className="group-label">Resume prompt</h2>
        {isEdited && (
          <Button
            variant="link"
            title="Go back to the composed text"
            onClick={() => draft.reset(text)}
          >
            Reset
          </Button>
        )}
        <span className={tokens > budget ? 'warn' : undefined}>{describePrompt(recovery)}</span>
      </div>
      <progress aria-label="Share of the budget" value={tokens} max={budget} />
      <textarea
        aria-label="Resume prompt"
        className="output-text mono"
        spellCheck={false}
        maxLength={MAX_PROMPT_CHARS}
        value={text}
        onChange={(event) => draft.type(event.target.value)}
        onBlur={draft.stopTyping}
      />
    </>
  )
}
