import { app } from 'electron'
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
