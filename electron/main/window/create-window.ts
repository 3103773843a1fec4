import { BrowserWindow, Menu, nativeTheme } from 'electron'
import type { Log } from '../../core/system/log'
import { bundlePath } from '../../host/bundle'
import { APP_ICON } from '../platform/desktop'
import { PAGE_URL, preparePageSession } from './page-session'
import { lastPlacement } from './placement'

/** A hidden, empty window, sandboxed, that can show Baton's page and nothing else. */
export function createWindow(log: Log): BrowserWindow {
  preparePageSession()
  const window = new BrowserWindow({
    title: 'Baton',
    icon: APP_ICON,
    ...lastPlacement().bounds,
    show: false,
    minWidth: 480,
    minHeight: 480,
    autoHideMenuBar: true,
    // The page's own background, so that opening does not flash.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17171a' : '#ffffff',
    webPreferences: {
      preload: bundlePath('dist/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  const contents = window.webContents
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  contents.on('will-frame-navigate', (event) => {
    if (event.url !== PAGE_URL) event.preventDefault()
  })
  contents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return
    const roles = isEditable
      ? (['cut', 'copy', 'paste', 'selectAll'] as const)
      : (['copy'] as const)
    Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window })
  })
  contents.once('render-process-gone', (_event, { reason }) => {
    log.error(`The window's process ended: ${reason}`)
    // One reload. A page that dies again is closed, and the tray can open a new one.
    contents.once('render-process-gone', () => setImmediate(() => window.destroy()))
    setImmediate(() => contents.isDestroyed() || contents.reload())
  })
  return window
}
