import type { BrowserWindow } from 'electron'
import type { BatonEvent, Destination } from '../../../shared/events'
import { showInDock } from '../platform/desktop'
import { connectPage } from './connect-page'
import { createWindow } from './create-window'
import type { AppParts } from './desktop-host'
import { PAGE_URL } from './page-session'

export interface MainWindow {
  open: (to?: Destination) => void
}

/** The window exists only while it is open, so that the tray alone stays light. */
export function createMainWindow(parts: AppParts): MainWindow {
  const { log } = parts
  let shown: { window: BrowserWindow; send: (event: BatonEvent) => void } | null = null

  return {
    open(to) {
      showInDock(true)
      if (shown) {
        if (shown.window.isMinimized()) shown.window.restore()
        shown.window.show()
      } else {
        const window = createWindow(log)
        shown = { window, send: connectPage(window, parts) }
        window.once('closed', () => {
          shown = null
          showInDock(false)
        })
        window.loadURL(PAGE_URL).catch((error: unknown) => log.error('The page failed', error))
      }
      if (to) shown.send({ type: 'navigate', to })
    },
  }
}
