import type { ReactNode } from 'react'
import { CommitsPane } from '../features/commits/CommitsPane'
import { conversationTab } from '../features/conversation/tab'
import { HandoffPane } from '../features/handoff/HandoffPane'
import { overviewTab, sourceTab, versionsTab } from '../features/handoff/tabs'
import { detailsTab } from '../features/session/Details'
import { SessionPane } from '../features/session/SessionPane'
import { type Selection, useSelection } from '../stores/navigation'

export function Detail(): ReactNode {
  const selection = useSelection()
  return (
    <section className="detail-pane" aria-label="Detail" data-pane="detail">
      {selection && <Pane selection={selection} />}
    </section>
  )
}

/** Here each kind of entry gets its tabs, from whichever features have one for it. */
function Pane({ selection }: { selection: Selection }): ReactNode {
  switch (selection.kind) {
    case 'session':
      return (
        <SessionPane
          id={selection.id}
          tabs={(detail) => [conversationTab(detail), detailsTab(detail)]}
        />
      )
    case 'handoff':
      return (
        <HandoffPane
          id={selection.id}
          tabs={(handoff) => [overviewTab(handoff), sourceTab(handoff), versionsTab(handoff)]}
        />
      )
    case 'commits':
      return <CommitsPane project={selection.project} commits={selection.commits} />
  }
}
