import { type BrowserWindow, clipboard, dialog, shell } from 'electron'
import type { Log } from '../../core/system/log'
import type { Places } from '../../core/system/places'
import { VERSION } from '../../host/bundle'
import type { HostHandlers } from '../../host/host-calls'
import { commandState, installCommand } from '../platform/command'
import { lacksTray } from '../platform/tray-host'
import { notificationProblem } from '../tray/notify'
import type { Preferences } from '../preferences'
import type { Service } from '../supervisor'

export interface AppParts {
  service: Service
  preferences: Preferences
  places: Places
  log: Log
}

export function desktopHost(
  { service, preferences, places }: AppParts,
  window: BrowserWindow,
): HostHandlers {
  return {
    'host.info': () => ({
      kind: 'desktop',
      platform: process.platform,
      isDemo: service.isDemo(),
      version: VERSION,
    }),
    'host.desktop': async () => ({
      ...(await preferences.problems()),
      notificationProblem: notificationProblem(),
      lacksTray: await lacksTray(),
      command: await commandState(places),
    }),
    'host.installCommand': () => installCommand(places).then(() => null),
    'host.setDemo': ({ isDemo }) => service.setDemo(isDemo).then(() => null),
    async 'host.copy'({ text }) {
      await clipboard.writeText(text)
      return null
    },
    async 'host.pickFolder'({ title }) {
      const { home } = await service.call('mirror.status', {})
      const { filePaths } = await dialog.showOpenDialog(window, {
        title,
        defaultPath: home,
        properties: ['openDirectory', 'createDirectory'],
      })
      return filePaths[0] ?? null
    },
    'host.openLink': ({ url }) => shell.openExternal(new URL(url).href).then(() => null),
  }
}
