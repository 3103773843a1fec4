import { app, Menu, powerMonitor, utilityProcess } from 'electron'
import { messageOf } from '../../shared/errors'
import type { Log } from '../core/system/log'
import type { Places } from '../core/system/places'
import { thisMachine } from '../core/system/programs'
import { bundlePath } from '../host/bundle'
import { type Actions, applicationMenu } from './application-menu'
import { wasOpenedAtLogin } from './platform/login-item'
import { prepareDesktop } from './platform/desktop'
import { lacksTray } from './platform/tray-host'
import { followPreferences } from './preferences'
import { type ServiceProcess, superviseService } from './supervisor'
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

/** Left alone, V8 grows with the machine's memory. The old space has room for a 64 MB line. */
const HEAP_FLAGS = '--js-flags=--max-old-space-size=512 --max-semi-space-size=8'

async function forkService(isDemo: boolean): Promise<ServiceProcess> {
  return utilityProcess.fork(bundlePath('dist/service/index.mjs'), isDemo ? ['--demo'] : [], {
    serviceName: 'Baton service',
    execArgv: [HEAP_FLAGS],
    env: { ...(await thisMachine()).env },
  })
}
