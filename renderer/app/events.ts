import type { BatonEvent, Destination } from '../../shared/events'
import { subscribe } from '../api/bridge'
import { clearCache, refresh } from '../api/cache'
import { addDroppedPaths } from '../features/handoff/drop'
import { followHistory, resetHistory } from '../stores/history'
import { showPage, showProject, showRecovery, useNavigation } from '../stores/navigation'
import { closePalette, openPalette } from '../stores/palette'
import { closeQuestion } from '../stores/question'
import { useService } from '../stores/service'
import { showInbox } from '../stores/team'
import { announce } from '../stores/toast'

/** Ages such as "5 min" are told against the service's clock, so it is read again this often. */
const CLOCK_TICK_MS = 60_000

/** Keeps the window in step with the service and the browser's history, for as long as the page lives. */
export function followEvents(): void {
  followHistory()
  subscribe(handle)
  // Files change in an editor without any event from the mirror. An unattended window runs no git,
  // and nor does Now, which would ask it about every project.
  setInterval(() => {
    const asksGit = document.hasFocus() && useNavigation.getState().page !== 'now'
    refresh(asksGit ? ['status', 'commits'] : ['status'])
  }, CLOCK_TICK_MS)
  window.addEventListener('focus', () => refresh(['commits']))
}

function handle(event: BatonEvent): void {
  switch (event.type) {
    case 'changed':
      return refresh(event.subjects)
    case 'checkpoint':
    case 'died':
    case 'rebooted':
      return refresh(['sessions'])
    case 'progress':
      useService.setState({ progress: event.progress })
      if (event.progress === null) refresh(['status'])
      return
    case 'connection':
      useService.setState({ isConnected: event.isConnected, progress: undefined })
      if (event.isConnected) refresh()
      return
    case 'reset':
      closeQuestion()
      resetHistory()
      clearCache()
      return useService.setState(({ homeCount }) => ({
        homeCount: homeCount + 1,
        progress: undefined,
      }))
    case 'navigate':
      return go(event.to)
    case 'files-dropped':
      return addDroppedPaths(event.paths)
  }
}

function go(to: Destination): void {
  if (to.view === 'search') return openPalette()
  closePalette()
  if (to.view === 'project') showProject(to.path)
  else if (to.view === 'recovery') showRecovery(to.session)
  else if (to.view === 'inbox') showInbox()
  else showPage(to.view)
  if ('notice' in to && to.notice) announce(to.notice)
}
