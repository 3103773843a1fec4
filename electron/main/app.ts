import { app, Menu, powerMonitor } from 'electron'
import { messageOf } from '../../shared/errors'
import type { Log } from '../core/system/log'
import type { Places } from '../core/system/places'
import { type Actions, applicationMenu } from './application-menu'
import { forkService } from './fork-service'
import { wasOpenedAtLogin } from './platform/login-item'
import { prepareDesktop } from './platform/desktop'
import { lacksTray } from './platform/tray-host'
import { followPreferences } from './preferences'
import { superviseService } from './supervisor'
import { startTray } from './tray'
import { rememberRows } from './tray/remembered-rows'
import { createMainWindow } from './window'

export interface Launch {
  isHidden: boolean
  isDemo: boolean
}

export function startApp(launch: Launch, places: Places, log: Log): void {
  prepareDesktop()
  const service = superviseService({ fork: forkService, isDemo: launch.isDemo, log })
  const preferences = followPreferences(service, places, log, () => window.open({ view: 'search' }))
  const window = createMainWindow({ service, preferences, places, log }, () => void afterClosing())
  const actions: Actions = {
    open: window.open,
    setDemo(isDemo) {
      service.setDemo(isDemo).then(
        () => window.open(),
        (error: unknown) => tray.reportFailure('Could not switch', messageOf(error)),
      )
    },
    quit: () => app.quit(),
  }
  Menu.setApplicationMenu(Menu.buildFromTemplate(applicationMenu(actions, process.platform)))
  const tray = startTray(
    service,
    { ...actions, prepareWindow: window.prepare },
    preferences,
    rememberRows(places.trayRowsPath, log),
  )

  async function afterClosing(): Promise<void> {
    const isLacking = await lacksTray()
    // With no tray, nothing would show that Baton runs. Only one that starts at login is meant to.
    if (isLacking && !preferences.current().startAtLogin) app.quit()
    else window.prepare()
  }

  app.on('second-instance', (_event, _argv, _cwd, data) => {
    const { isHidden, isDemo } = data as Launch
    if (isDemo) actions.setDemo(true)
    else if (!isHidden) window.open()
  })
  app.on('activate', () => window.open())
  // Without a listener, Electron quits.
  app.on('window-all-closed', () => undefined)
  app.once('will-quit', (event) => {
    event.preventDefault()
    tray.dispose()
    void service.stop().then(() => app.exit())
  })
  powerMonitor.on('resume', () => {
    service.call('mirror.refresh', {}).catch((error: unknown) => {
      log.error('Could not rescan after sleep', error)
    })
  })

  if (!launch.isHidden && !wasOpenedAtLogin()) window.open()
}
