import { app, type BrowserWindow } from 'electron'
import type { BatonEvent, Destination } from '../../../shared/events'
import { MINUTE_MS } from '../../../shared/time'
import { showInDock } from '../platform/desktop'
import { connectPage } from './connect-page'
import { createWindow } from './create-window'
import type { AppParts } from './desktop-host'
import { PAGE_URL } from './page-session'
import { showInLastPlace } from './placement'

export interface MainWindow {
  open: (to?: Destination) => void
  /** Fills a hidden window, for a user who may be about to open one. */
  prepare: () => void
}

interface Loaded {
  window: BrowserWindow
  send: (event: BatonEvent) => void
  isOpen: boolean
}

/** A hidden window costs about 50 MB, so it is destroyed unless it is opened within this time. */
const READY_MS = 2 * MINUTE_MS

/** The window exists only while it is open or likely to be, so that the tray alone stays light. */
export function createMainWindow(parts: AppParts, onClosed: () => void): MainWindow {
  const { log } = parts
  let loaded: Loaded | null = null
  let expiry: NodeJS.Timeout | undefined
  let isQuitting = false
  app.on('before-quit', () => (isQuitting = true))

  function load(): Loaded {
    const window = createWindow(log)
    const own = { window, send: connectPage(window, parts), isOpen: false }
    window.once('closed', () => {
      loaded = null
      clearTimeout(expiry)
      if (!own.isOpen || isQuitting) return
      showInDock(false)
      onClosed()
    })
    window.loadURL(PAGE_URL).catch((error: unknown) => log.error('The page failed', error))
    return own
  }

  return {
    open(to) {
      clearTimeout(expiry)
      showInDock(true)
      const { window, send, isOpen } = (loaded ??= load())
      loaded.isOpen = true
      if (to) send({ type: 'navigate', to })
      if (window.isMinimized()) window.restore()
      if (isOpen) window.show()
      else showInLastPlace(window, log)
    },
    prepare() {
      if (isQuitting || loaded?.isOpen) return
      const { window } = (loaded ??= load())
      clearTimeout(expiry)
      expiry = setTimeout(() => window.destroy(), READY_MS)
    },
  }
}
