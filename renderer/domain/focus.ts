import { flushSync } from 'react-dom'
import { showTab } from '../stores/navigation'
import { type PaneName, showPane } from '../stores/pane'

const PANES: Record<PaneName, string> = {
  sidebar: '[data-pane=sidebar] [data-stop][tabindex="0"]',
  // On a page without a timeline, the page itself.
  timeline: '[data-pane=timeline] [role=listbox], .workspace .pane-body[tabindex]',
  detail: '[data-pane=detail] :is(.pane-body[tabindex], .pane-body [data-scroller])',
}

export function focusPane(pane: PaneName): void {
  // A narrow window hides the other panes, and what is hidden takes no focus.
  flushSync(() => showPane(pane))
  document.querySelector<HTMLElement>(PANES[pane])?.focus({ preventScroll: pane === 'detail' })
}

/** Shows the detail pane's next or previous tab. Focus inside the old one follows. */
export function stepTab(step: 1 | -1): void {
  const tabs = [...document.querySelectorAll<HTMLElement>('[data-pane=detail] [role=tab]')]
  const index = tabs.findIndex((tab) => tab.ariaSelected === 'true')
  const next = tabs.at((index + step) % tabs.length)
  if (!next?.dataset['tab']) return
  if (document.activeElement?.closest('[data-pane=detail]')) next.focus()
  showTab(next.dataset['tab'])
}

/** For a page that replaces what had the focus. Focus that is elsewhere, as in the sidebar, stays. */
export function catchFocus(element: HTMLElement | null): void {
  if (document.activeElement === document.body)
    element?.closest<HTMLElement>('.pane-body')?.focus({ preventScroll: true })
}
