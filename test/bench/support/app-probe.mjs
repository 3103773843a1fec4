// Starts Baton, or the emptiest tray app there can be, and says on stdout when its menu and its
// window show PROBE_TEXT. A line on stdin clicks the row that opens the window.
import { app, BrowserWindow, Menu, Tray } from 'electron'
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

app.on('browser-window-created', (_event, { webContents }) => {
  const untilShown = `new Promise((done) => {
    const look = () => document.body?.innerText.includes(${JSON.stringify(text)}) ? done() : requestAnimationFrame(look)
    look()
  })`
  webContents.once('dom-ready', async () => {
    await webContents.executeJavaScript(untilShown)
    console.log('window filled')
  })
})
process.stdin.on('data', () => menu.items.find(({ label }) => label === 'Open Baton').click())

if (process.argv.includes('--empty')) {
  app.setPath('userData', path.join(process.env.HOME, 'empty-app'))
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
