import { type ReactNode, useState } from 'react'
import type { InboxEntry } from '../../../shared/models/team-inbox'
import { attempt } from '../../domain/attempt'
import { selectInInbox } from '../../stores/team'
import { Button } from '../../ui/Button'
import { Form } from '../../ui/Form'
import { triage } from './actions'
import { isOpen, useInbox } from './use-inbox'

/** Settles a received handoff, and goes on to the next that is open. */
export function TriageBar({ entry }: { entry: InboxEntry }): ReactNode {
  const [note, setNote] = useState('')
  const next = useInbox().data?.entries.find((other) => isOpen(other) && other.path !== entry.path)

  function settle(text: string): void {
    attempt(() => triage(entry, 'done', text))
    if (next) selectInInbox({ kind: 'received', workspace: next.workspace, id: next.id })
  }

  if (entry.status === 'done') {
    return (
      <div className="action-bar row">
        <p className="grow dim">{entry.note ?? 'Done, with no note.'}</p>
        <Button onClick={() => attempt(() => triage(entry, 'pending', ''))}>Reopen</Button>
      </div>
    )
  }
  return (
    <Form className="action-bar row" aria-label="Triage" submit={() => settle(note)}>
      <input
        className="grow"
        aria-label="Note"
        placeholder="Add a note for the sender"
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <Button type="submit">Done</Button>
      <Button onClick={() => attempt(() => triage(entry, 'read', note))}>Still open</Button>
      <Button onClick={() => settle(note.trim() || 'Not relevant')}>Not relevant</Button>
    </Form>
  )
}
