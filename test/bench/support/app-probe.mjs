// Starts Baton, or the emptiest tray app there can be, and says on stdout when its menu shows
// PROBE_TEXT. A line on stdin names one of STEPS.
import { app, BrowserWindow, Menu, Tray } from 'electron'
import { once } from 'node:events'
import path from 'node:path'

const text = process.env.PROBE_TEXT
let menu

const setContextMenu = Tray.prototype.setContextMenu
Tray.prototype.setContextMenu = function (next) {
  setContextMenu.call(this, next)
  menu = next
  const shows = (wanted) => menu.items.some(({ label }) => label.includes(wanted))
  if (shows(text)) console.log(shows('Updating…') ? 'menu filled' : 'menu filled and current')
}

const UNTIL_DRAWN = `new Promise((done) => {
  const look = () => document.body?.innerText.includes(${JSON.stringify(text)}) ? done() : requestAnimationFrame(look)
  requestAnimationFrame(look)
})`
const loaded = new WeakMap()
app.on('browser-window-created', (_event, window) =>
  loaded.set(window, once(window.webContents, 'dom-ready')),
)

const STEPS = {
  menu: () => menu.emit('menu-will-show'),
  /** Clicks the row that opens the window, and waits until that is on the screen with the text. */
  async click() {
    menu.items.find(({ label }) => label === 'Open Baton').click()
    const [window] = BrowserWindow.getAllWindows()
    await Promise.all([loaded.get(window), window.isVisible() || once(window, 'show')])
    await window.webContents.mainFrame.executeJavaScript(UNTIL_DRAWN)
  },
  close: () => BrowserWindow.getAllWindows()[0].close(),
}
process.stdin.on('data', async (line) => {
  const step = String(line).trim()
  await STEPS[step]()
  console.log(`${step} done`)
})

if (process.argv.includes('--empty')) {
  app.setPath('userData', path.join(process.env.HOME, 'empty-app'))
  app.on('window-all-closed', () => undefined)
  void app.whenReady().then(() => {
    const click = () =>
      new BrowserWindow({ width: 1200, height: 800 }).loadURL(`data:text/html,${text}`)
    globalThis.tray = new Tray(path.join(import.meta.dirname, 'resources/tray/normal.png'))
    globalThis.tray.setContextMenu(
      Menu.buildFromTemplate([{ label: text }, { label: 'Open Baton', click }]),
    )
  })
} else {
  await import('./dist/main/index.mjs')
}
