import { app, Menu, powerMonitor } from 'electron'
import { messageOf } from '../../shared/errors'
import type { Log } from '../core/system/log'
import type { Actions } from './actions'
import { applicationMenu } from './application-menu'
import { forkService } from './fork-service'
import { prepareDesktop } from './platform/desktop'
import { superviseService } from './supervisor'
import { startTray } from './tray'
import { createMainWindow } from './window'

export interface Launch {
  isHidden: boolean
  isDemo: boolean
}

export function startApp(launch: Launch, log: Log): void {
  prepareDesktop()
  const service = superviseService({ fork: forkService, isDemo: launch.isDemo, log })
  const window = createMainWindow(service, log)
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
  const tray = startTray(service, actions)

  app.on('second-instance', (_event, _argv, _cwd, data) => {
    const { isHidden, isDemo } = data as Launch
    if (isDemo) actions.setDemo(true)
    else if (!isHidden) window.open()
  })
  app.on('activate', () => window.open())
  // Without a listener, closing the window would quit.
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

  if (!launch.isHidden) window.open()
}
