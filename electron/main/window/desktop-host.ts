import { type BrowserWindow, clipboard, dialog, shell } from 'electron'
import { VERSION } from '../../host/bundle'
import type { HostHandlers } from '../../host/host-calls'
import type { Service } from '../supervisor'

export function desktopHost(service: Service, window: BrowserWindow): HostHandlers {
  return {
    'host.info': () => ({
      kind: 'desktop',
      platform: process.platform,
      isDemo: service.isDemo(),
      version: VERSION,
    }),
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
