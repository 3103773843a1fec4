import { ChevronLeft, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import type { SessionId } from '../../../shared/models/basics'
import { CommandButton } from '../../domain/CommandButton'
import { sessionTitle } from '../../domain/entries'
import { Menu } from '../../domain/Menu'
import { useInterrupted, useProjectLabel } from '../../domain/status'
import { showRecovery } from '../../stores/navigation'

/** `1 of 2`, with a way to the other sessions that need recovery. */
export function Position({ id }: { id: SessionId }): ReactNode {
  const sessions = useInterrupted().data ?? []
  const labelOf = useProjectLabel()
  if (sessions.every((session) => session.id === id)) return null
  const index = sessions.findIndex((session) => session.id === id)
  const items = sessions.map((session) => ({
    title: sessionTitle(session),
    note: labelOf(session.project),
    isCurrent: session.id === id,
    run: () => showRecovery(session.id),
  }))
  const place = index >= 0 ? `${index + 1} of ${sessions.length}` : `${sessions.length} left`
  return (
    <div className="position">
      <CommandButton id="recovery.previous" variant="quiet">
        <ChevronLeft />
      </CommandButton>
      <Menu label={`${place} to recover`} variant="quiet" items={items}>
        {place}
      </Menu>
      <CommandButton id="recovery.next" variant="quiet">
        <ChevronRight />
      </CommandButton>
    </div>
  )
}
