import { type ReactNode, useState } from 'react'
import { type Batch, settleBatch } from '../../../shared/format/team'
import type { InboxEntry } from '../../../shared/models/team-inbox'
import { attempt } from '../../domain/attempt'
import { announce } from '../../stores/toast'
import { Button } from '../../ui/Button'
import { Form } from '../../ui/Form'
import { PaneHeader } from '../../ui/PaneHeader'
import { toggled } from '../../ui/TickRow'
import { saveTriage } from './actions'
import { TRIAGE_MARKS } from './marks'

export function BatchPane({ batch }: { batch: Batch }): ReactNode {
  const [ticked, setTicked] = useState<string[]>([])
  const [note, setNote] = useState('')
  const isTicked = ({ path }: InboxEntry): boolean => ticked.includes(path)

  const toggle = (entry: InboxEntry): void =>
    setTicked(toggled(ticked, entry.path, !isTicked(entry)))

  function settle(): Promise<void> {
    const { changes, summary } = settleBatch(batch, isTicked)
    setTicked([])
    setNote('')
    announce(summary, () => saveTriage(batch.offered))
    return saveTriage(
      changes.map((entry) => (isTicked(entry) && note ? { ...entry, note } : entry)),
    )
  }

  return (
    <Form className="pane" submit={() => attempt(settle)}>
      <PaneHeader
        title="Which of these are done?"
        facts={[
          'The others stay open',
          batch.remaining > 0 && `${batch.remaining} more after these`,
        ]}
      />
      <div role="group" aria-label="Open handoffs" className="pane-body card-body" tabIndex={-1}>
        <div className="ruled readable">
          {batch.offered.map((entry) => (
            <label key={entry.path} className="batch-row">
              <input type="checkbox" checked={isTicked(entry)} onChange={() => toggle(entry)} />
              <strong>{entry.topic}</strong>
              <span className="detail">
                {TRIAGE_MARKS[entry.status].word} · from {entry.author}
              </span>
            </label>
          ))}
        </div>
      </div>
      <div className="action-bar row">
        <input
          className="grow"
          aria-label="Note"
          placeholder="Add a note to those that are done"
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
        <Button type="submit" variant="primary">
          Settle these
        </Button>
      </div>
    </Form>
  )
}
