import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

const ASK_FOR_WATCHER = [
  'call',
  '--session',
  '--dest=org.freedesktop.DBus',
  '--object-path=/org/freedesktop/DBus',
  '--method=org.freedesktop.DBus.NameHasOwner',
  'org.kde.StatusNotifierWatcher',
]
const ANSWER_TIMEOUT_MS = 3000

/**
 * Electron makes a tray icon whether or not anything shows it. GNOME and Wayland show one only
 * through a StatusNotifier watcher. Other X11 desktops may have an older tray that cannot be asked.
 */
export async function lacksTray(): Promise<boolean> {
  const { XDG_CURRENT_DESKTOP = '', WAYLAND_DISPLAY } = process.env
  const needsWatcher = /gnome/i.test(XDG_CURRENT_DESKTOP) || Boolean(WAYLAND_DISPLAY)
  if (process.platform !== 'linux' || !needsWatcher) return false
  return promisify(execFile)('gdbus', ASK_FOR_WATCHER, { timeout: ANSWER_TIMEOUT_MS }).then(
    ({ stdout }) => !stdout.includes('true'),
    () => true,
  )
}
