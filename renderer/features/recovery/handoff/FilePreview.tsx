import { type ReactNode, useState } from 'react'
import { formatCount } from '../../../../shared/format/amount'
import type { Preview, Saved } from '../../../../shared/models/writing'
import { attempt } from '../../../domain/attempt'
import { useTilde } from '../../../domain/status'
import { complain } from '../../../stores/toast'
import { Button } from '../../../ui/Button'
import { Callout } from '../../../ui/Callout'
import { Facts } from '../../../ui/Facts'
import { Fold } from '../../../ui/Fold'
import { PathText } from '../../../ui/PathText'
import { TickRow } from '../../../ui/TickRow'
import { Loaded } from '../../../ui/states'
import { WithCode } from '../../../ui/text/WithCode'
import type { HandoffForm } from './use-handoff-form'

const ACTIONS = { create: 'New', replace: 'Replaced', delete: 'Deleted' }

interface FilePreviewProps {
  form: HandoffForm
  onSaved: (saved: Saved) => void
}

/** The file as it would be written, what stands in its way, and the button that writes it. */
export function FilePreview({ form, onSaved }: FilePreviewProps): ReactNode {
  const tilde = useTilde()
  return (
    <Loaded query={form.preview}>
      {(preview) => (
        <>
          <div className="output-heading detail">
            <PathText path={tilde(preview.path)} />
            <span>
              <Facts
                of={[
                  `about ${formatCount(preview.tokens, 'token')}`,
                  preview.secretsHidden > 0 &&
                    `${formatCount(preview.secretsHidden, 'secret')} hidden`,
                ]}
              />
            </span>
          </div>
          <pre
            role="group"
            aria-label="Preview"
            aria-busy={form.isBehind}
            className="output-text"
            tabIndex={0}
          >
            {preview.text}
          </pre>
          <Remarks preview={preview} />
          <Saving form={form} preview={preview} onSaved={onSaved} />
        </>
      )}
    </Loaded>
  )
}

function Remarks({ preview: { warnings, changes } }: { preview: Preview }): ReactNode {
  const tilde = useTilde()
  return (
    <div className="remarks detail">
      {warnings.map((warning) => (
        <p key={warning} className="warn">
          <WithCode text={warning} />
        </p>
      ))}
      {changes.length > 0 && (
        <Fold head={`${formatCount(changes.length, 'file')} will change`}>
          <ul className="stack tight">
            {changes.map(({ path, action, reason }) => (
              <li key={path}>
                <PathText path={tilde(path)} />
                <p>
                  {ACTIONS[action]} · {reason}
                </p>
              </li>
            ))}
          </ul>
        </Fold>
      )}
    </div>
  )
}

function Saving({ form, preview, onSaved }: FilePreviewProps & { preview: Preview }): ReactNode {
  const [isSaving, setSaving] = useState(false)
  const { agreements, declined } = preview
  const isAgreed = agreements.every(({ question }) => form.agreed.includes(question))
  const canSave = isAgreed && !form.isBehind && !isSaving

  async function save(): Promise<void> {
    setSaving(true)
    const saved = await form.save().finally(() => setSaving(false))
    if (saved.written) {
      onSaved(saved)
    } else {
      form.preview.retry()
      complain(`Nothing was written. ${saved.reason ?? ''}`)
    }
  }

  if (form.hasFileChanged) {
    return (
      <Callout
        role="alert"
        tone="warn"
        lead="The file has changed"
        actions={<Button onClick={form.acceptFile}>Go on anyway</Button>}
      >
        Something else wrote it while you were here. Saving replaces that version, which stays in
        the archive.
      </Callout>
    )
  }
  if (declined !== null) {
    return (
      <Callout tone="dim" lead="Nothing to write">
        <WithCode text={declined} />
      </Callout>
    )
  }
  return (
    <>
      {agreements.map(({ id, question }) => (
        <TickRow
          key={id}
          className="tick-row agreement"
          isTicked={form.agreed.includes(question)}
          onTick={(isAgreed) => form.agree(question, isAgreed)}
        >
          <strong>
            <WithCode text={question} />
          </strong>
        </TickRow>
      ))}
      <div className="row end">
        {!isAgreed && <span className="detail">Tick to say yes.</span>}
        <Button variant="primary" aria-disabled={!canSave} onClick={() => canSave && attempt(save)}>
          Save handoff
        </Button>
      </div>
    </>
  )
}
