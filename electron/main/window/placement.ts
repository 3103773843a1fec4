import { type BrowserWindow, screen } from 'electron'
import type { Log } from '../../core/system/log'
import { keep, recall } from '../kept-state'
import { fitPlacement, type Placement } from './fit-placement'

export function lastPlacement(): Placement {
  const areas = screen.getAllDisplays().map(({ workArea }) => workArea)
  return fitPlacement(recall('window-placement'), screen.getPrimaryDisplay().workArea, areas)
}

/** Its place is kept again when it closes. */
export function showInLastPlace(window: BrowserWindow, log: Log): void {
  // A screen may have been unplugged while the window was hidden.
  const { bounds, isMaximized } = lastPlacement()
  window.setBounds(bounds)
  if (isMaximized) window.maximize()
  window.show()
  window.on('close', () => {
    try {
      keep('window-placement', {
        bounds: window.getNormalBounds(),
        isMaximized: window.isMaximized(),
      })
    } catch (error) {
      log.error("Could not keep the window's place", error)
    }
  })
}
