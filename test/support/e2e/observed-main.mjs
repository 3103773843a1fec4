// The app's entry under test. Electron has no way to read a tray back, so this notes what the app
// hands to the real one, and then starts the app unchanged.
import { Notification, Tray } from 'electron'

const observed = { menu: null, firstLabels: null, icons: [], clicked: [], notifications: [] }
globalThis.observed = observed

function observe(prototype, method, note) {
  const original = prototype[method]
  prototype[method] = function (...args) {
    note(this, ...args)
    return original.apply(this, args)
  }
}

function noteClicks(menu) {
  for (const item of menu.items) {
    observe(item, 'click', () => observed.clicked.push(item.label))
    if (item.submenu) noteClicks(item.submenu)
  }
}

observe(Tray.prototype, 'setImage', (_tray, icon) => observed.icons.push(icon))
observe(Tray.prototype, 'setContextMenu', (_tray, menu) => {
  observed.menu = menu
  observed.firstLabels ??= menu.items.map(({ label }) => label)
  noteClicks(menu)
})
observe(Notification.prototype, 'show', ({ title, body }) => {
  observed.notifications.push({ title, body })
})

await import('./dist/main/index.mjs')
