import { type ReactNode, useEffect } from 'react'
import type { SessionId } from '../../../shared/models/basics'
import { CommandButton } from '../../domain/CommandButton'
import { useInterrupted } from '../../domain/status'
import { showRecovery, useSelection } from '../../stores/navigation'
import { Empty, Loaded } from '../../ui/states'
import './recovery.css'

/** Shows the sessions that need recovery one at a time. One that clears stays until the user leaves it. */
export function RecoveryPage({ children }: { children: (id: SessionId) => ReactNode }): ReactNode {
  const selection = useSelection()
  const query = useInterrupted()
  const selected = selection?.kind === 'session' ? selection.id : null
  const first = query.data?.[0]?.id ?? null
  useEffect(() => {
    if (!selected && first) showRecovery(first)
  }, [selected, first])

  const id = selected ?? first
  return (
    <section className="detail-pane" aria-label="Detail" data-pane="detail">
      {id ? (
        children(id)
      ) : (
        <Loaded query={query} isPane>
          {() => (
            <Empty title="Nothing needs recovery">
              <p>
                A session of the last 14 days appears here if it was cut off, ended on an error or a
                limit, or was killed with work left open.
              </p>
              <CommandButton id="project.all" />
            </Empty>
          )}
        </Loaded>
      )}
    </section>
  )
}
