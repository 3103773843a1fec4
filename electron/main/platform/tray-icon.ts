import { bundlePath } from '../../host/bundle'

export type TrayIcon = 'normal' | 'attention' | 'copied'

export function trayIconPath(icon: TrayIcon): string {
  // macOS tints an image whose name ends in Template to suit the menu bar.
  if (process.platform === 'darwin') return bundlePath(`resources/tray/${icon}Template.png`)
  return bundlePath(`resources/tray/${icon}.${process.platform === 'win32' ? 'ico' : 'png'}`)
}
