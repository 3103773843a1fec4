import type { ReactNode } from 'react'
import { CommandButton } from '../domain/CommandButton'
import { CommitsPane } from '../features/commits/CommitsPane'
import { HandoffPane } from '../features/handoff/HandoffPane'
import { Position } from '../features/recovery/Position'
import { RecoveryPage } from '../features/recovery/RecoveryPage'
import { SessionPane } from '../features/session/SessionPane'
import { type Selection, useSelection } from '../stores/navigation'
import { handoffTabs, sessionTabs } from './tabs'

export function Detail(): ReactNode {
  const selection = useSelection()
  return (
    <section className="detail-pane" aria-label="Detail" data-pane="detail">
      {selection && <Pane selection={selection} />}
    </section>
  )
}

/** A session with the whole window to itself, and its composer first. */
export function Recovery(): ReactNode {
  return (
    <RecoveryPage>
      {(id) => (
        <SessionPane
          id={id}
          position={<Position id={id} />}
          actions={<CommandButton id="recovery.dismiss" />}
          tabs={(detail) => sessionTabs(detail, true)}
        />
      )}
    </RecoveryPage>
  )
}

function Pane({ selection }: { selection: Selection }): ReactNode {
  switch (selection.kind) {
    case 'session':
      return <SessionPane id={selection.id} tabs={sessionTabs} />
    case 'handoff':
      return <HandoffPane id={selection.id} tabs={handoffTabs} />
    case 'commits':
      return <CommitsPane project={selection.project} commits={selection.commits} />
  }
}
