import type { ReactNode } from 'react'
import type { Saved } from '../../../../shared/models/writing'
import { openHandoff } from '../../../domain/open'
import { useTilde } from '../../../domain/status'
import { Button } from '../../../ui/Button'
import { Callout } from '../../../ui/Callout'
import { WithCode } from '../../../ui/text/WithCode'

/** Takes the composer's place once the handoff is written. */
export function Receipt({
  saved: { path, report, warnings, handoff },
}: {
  saved: Saved
}): ReactNode {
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
