import { type BrowserWindow, screen } from 'electron'
import type { Log } from '../../core/system/log'
import { keep, recall } from '../kept-state'
import { fitPlacement, type Placement } from './fit-placement'

export function lastPlacement(): Placement {
  const areas = screen.getAllDisplays().map(({ workArea }) => workArea)
  return fitPlacement(recall('window-placement'), screen.getPrimaryDisplay().workArea, areas)
}

export function keepPlacement(window: BrowserWindow, log: Log): void {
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
