import { type ReactNode, useEffect } from 'react'
import { focusPane } from '../domain/focus'
import { type Page, showPage, useNavigation } from '../stores/navigation'
import { type PaneName, showPane, useShownPane } from '../stores/pane'

const LABELS: [PaneName, string][] = [
  ['sidebar', 'Projects'],
  ['timeline', 'Timeline'],
  ['detail', 'Detail'],
]

/** The pages that have a list of their own in the timeline's place. */
const OWN_LISTS: Partial<Record<Page, string>> = { inbox: 'For me', search: 'Results' }

/** Takes the place of the panes that a narrow window hides. */
export function PaneSwitch(): ReactNode {
  const shown = useShownPane()
  const ownList = useNavigation(({ page }) => OWN_LISTS[page])

  // The focus must not stay behind in a pane that has just been hidden.
  useEffect(() => {
    if (document.activeElement?.checkVisibility({ visibilityProperty: true }) !== false) return
    queueMicrotask(() => focusPane(shown))
  }, [shown])

  function show(pane: PaneName): void {
    if (pane === 'timeline' && !ownList) showPage('activity')
    showPane(pane)
  }

  return (
    <nav className="pane-switch" aria-label="Panes">
      {LABELS.map(([pane, label]) => (
        <button key={pane} type="button" aria-pressed={pane === shown} onClick={() => show(pane)}>
          {(pane === 'timeline' && ownList) || label}
        </button>
      ))}
    </nav>
  )
}
