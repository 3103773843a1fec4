import { app, globalShortcut } from 'electron'
import { bundlePath, VERSION } from '../../host/bundle'

/** The same as `appId` in electron-builder.yml. */
export const APP_ID = 'app.baton.desktop'
export const APP_ICON = bundlePath('resources/icon.png')

export function prepareDesktop(): void {
  // Windows shows notifications only for an app with an id.
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID)
  app.setAboutPanelOptions({
    applicationName: 'Baton',
    applicationVersion: VERSION,
    iconPath: APP_ICON,
  })
  showInDock(false)
}

/** On macOS, Baton is in the Dock only while its window is open. */
export function showInDock(isShown: boolean): void {
  if (process.platform !== 'darwin') return
  app.setActivationPolicy(isShown ? 'regular' : 'accessory')
  if (isShown) app.focus({ steal: true })
}

/** Makes this Baton's only global shortcut. Throws if the system refuses it. */
export function setGlobalShortcut(keys: string | null, onPress: () => void): void {
  if (keys !== null && globalShortcut.isRegistered(keys)) return
  globalShortcut.unregisterAll()
  if (keys === null || globalShortcut.register(keys, onPress)) return
  throw new Error(`The system did not give Baton ${keys}. Another program may have it.`)
}

export type TrayIcon = 'normal' | 'attention' | 'copied'

export function trayIconPath(icon: TrayIcon): string {
  // macOS tints an image whose name ends in Template to suit the menu bar.
  if (process.platform === 'darwin') return bundlePath(`resources/tray/${icon}Template.png`)
  return bundlePath(`resources/tray/${icon}.${process.platform === 'win32' ? 'ico' : 'png'}`)
}
