import { outputOf } from '../../core/system/processes'
import { findProgram } from '../../core/system/programs'

const ASK_FOR_WATCHER = [
  'call',
  '--session',
  '--timeout=3',
  '--dest=org.freedesktop.DBus',
  '--object-path=/org/freedesktop/DBus',
  '--method=org.freedesktop.DBus.NameHasOwner',
  'org.kde.StatusNotifierWatcher',
]

/**
 * Electron makes a tray icon whether or not anything shows it. GNOME and Wayland show one only
 * through a StatusNotifier watcher. Other X11 desktops may have an older tray that cannot be asked.
 */
export async function lacksTray(): Promise<boolean> {
  const { XDG_CURRENT_DESKTOP = '', WAYLAND_DISPLAY } = process.env
  const needsWatcher = /gnome/i.test(XDG_CURRENT_DESKTOP) || Boolean(WAYLAND_DISPLAY)
  if (process.platform !== 'linux' || !needsWatcher) return false
  const gdbus = findProgram('gdbus', process)
  return gdbus === null || !(await outputOf(gdbus, ASK_FOR_WATCHER)).includes('true')
}
