import type { ReactNode } from 'react'
import { CommandButton } from '../domain/CommandButton'
import { CommitsPane } from '../features/commits/CommitsPane'
import { conversationTab } from '../features/conversation/tab'
import { HandoffPane } from '../features/handoff/HandoffPane'
import { overviewTab, sourceTab, versionsTab } from '../features/handoff/tabs'
import { Position } from '../features/recovery/Position'
import { RecoveryPage } from '../features/recovery/RecoveryPage'
import { composerTab, handoffTab } from '../features/recovery/tabs'
import { detailsTab } from '../features/session/Details'
import { SessionPane } from '../features/session/SessionPane'
import { againstHeadTab, diffTab } from '../features/validation/tabs'
import { type Selection, useSelection } from '../stores/navigation'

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
          tabs={(detail) => [
            composerTab(detail),
            handoffTab(detail),
            conversationTab(detail),
            detailsTab(detail),
          ]}
        />
      )}
    </RecoveryPage>
  )
}

/** Here each kind of entry gets its tabs, from whichever features have one for it. */
function Pane({ selection }: { selection: Selection }): ReactNode {
  switch (selection.kind) {
    case 'session':
      return (
        <SessionPane
          id={selection.id}
          tabs={(detail) => [
            conversationTab(detail),
            composerTab(detail),
            handoffTab(detail),
            detailsTab(detail),
          ]}
        />
      )
    case 'handoff':
      return (
        <HandoffPane
          id={selection.id}
          tabs={(handoff) => [
            overviewTab(handoff),
            againstHeadTab(handoff),
            diffTab(handoff),
            sourceTab(handoff),
            versionsTab(handoff),
          ]}
        />
      )
    case 'commits':
      return <CommitsPane project={selection.project} commits={selection.commits} />
  }
}
