import { type ReactNode, useEffect } from 'react'
import { focusPane } from '../domain/focus'
import { showPage, useNavigation } from '../stores/navigation'
import { type PaneName, showPane, useShownPane } from '../stores/pane'

const LABELS: [PaneName, string][] = [
  ['sidebar', 'Projects'],
  ['timeline', 'Timeline'],
  ['detail', 'Detail'],
]

/** Takes the place of the panes that a narrow window hides. */
export function PaneSwitch(): ReactNode {
  const shown = useShownPane()
  const isInbox = useNavigation((state) => state.page === 'inbox')

  // The focus must not stay behind in a pane that has just been hidden.
  useEffect(() => {
    if (document.activeElement?.checkVisibility({ visibilityProperty: true }) !== false) return
    queueMicrotask(() => focusPane(shown))
  }, [shown])

  function show(pane: PaneName): void {
    // The inbox has a list of its own in the timeline's place.
    if (pane === 'timeline' && !isInbox) showPage('activity')
    showPane(pane)
  }

  return (
    <nav className="pane-switch" aria-label="Panes">
      {LABELS.map(([pane, label]) => (
        <button key={pane} type="button" aria-pressed={pane === shown} onClick={() => show(pane)}>
          {isInbox && pane === 'timeline' ? 'For me' : label}
        </button>
      ))}
    </nav>
  )
}
