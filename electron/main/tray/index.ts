import { clipboard, Menu, type MenuItemConstructorOptions, Notification, Tray } from 'electron'
import { messageOf } from '../../../shared/errors'
import type { Actions } from '../actions'
import { APP_ICON } from '../platform/desktop'
import { trayIconPath } from '../platform/tray-icon'
import type { Service } from '../supervisor'
import { followService } from './follow-service'
import {
  type Notice,
  type Row,
  type TrayAction,
  trayModel,
  type TrayModel,
  type TrayState,
} from './menu-model'
import { asMenuLabel, asNotificationBody, oneLine } from './plain-text'

export interface BatonTray {
  reportFailure: (title: string, cause: string) => void
  dispose: () => void
}

const NOTICE_MS = { copied: 6000, failed: 60_000 }
const NOTIFICATION_COLUMNS = 200

export function startTray(service: Service, actions: Actions): BatonTray {
  const tray = new Tray(trayIconPath('normal'))
  let state: TrayState = {
    projects: [],
    status: null,
    progress: null,
    isDemo: service.isDemo(),
    problem: null,
    notice: null,
  }
  let shown: TrayModel | undefined
  let noticeTimer: NodeJS.Timeout | undefined

  function update(change: Partial<TrayState>): void {
    if (tray.isDestroyed()) return
    state = { ...state, ...change }
    const model = trayModel(state)
    if (model.icon !== shown?.icon) tray.setImage(trayIconPath(model.icon))
    if (model.tooltip !== shown?.tooltip) tray.setToolTip(model.tooltip)
    // Setting a menu closes the open one, so an equal menu is left alone.
    if (JSON.stringify(model.sections) !== JSON.stringify(shown?.sections)) {
      tray.setContextMenu(buildMenu(model.sections, perform))
    }
    shown = model
  }

  /** Icon and menu say it too, since notifications may be off or have no daemon. */
  function announce(kind: Notice['kind'], title: string, detail: string): void {
    update({ notice: { kind, text: `${title}: ${detail}` } })
    clearTimeout(noticeTimer)
    noticeTimer = setTimeout(() => update({ notice: null }), NOTICE_MS[kind])
    if (!Notification.isSupported()) return
    const body = asNotificationBody(oneLine(detail, NOTIFICATION_COLUMNS))
    new Notification({ title, body, icon: APP_ICON, silent: true }).show()
  }

  async function copyPrompt(folder: string, name: string): Promise<void> {
    try {
      const { prompt, tokens } = await service.call('prompts.resume', { target: { folder } })
      await clipboard.writeText(prompt)
      announce('copied', 'Resume prompt copied', `${name}, about ${tokens} tokens`)
    } catch (error) {
      announce('failed', 'Nothing was copied', messageOf(error))
    }
  }

  function perform(action: TrayAction): void {
    switch (action.type) {
      case 'copy':
        return void copyPrompt(action.worktree, action.name)
      case 'open':
        return actions.open(action.to)
      case 'leave-demo':
        return actions.setDemo(false)
      case 'quit':
        return actions.quit()
    }
  }

  // On macOS a click opens the menu; elsewhere that is the right button's job.
  if (process.platform !== 'darwin') tray.on('click', () => actions.open())
  update({})
  const stopFollowing = followService(service, update)

  return {
    reportFailure: (title, cause) => announce('failed', title, cause),
    dispose() {
      stopFollowing()
      clearTimeout(noticeTimer)
      tray.destroy()
    },
  }
}

function buildMenu(sections: Row[][], perform: (action: TrayAction) => void): Electron.Menu {
  const toItem = ({ label, action, submenu }: Row): MenuItemConstructorOptions => ({
    label: asMenuLabel(label),
    enabled: Boolean(action ?? submenu),
    ...(action && { click: () => perform(action) }),
    ...(submenu && { submenu: submenu.map(toItem) }),
  })
  const separator: MenuItemConstructorOptions = { type: 'separator' }
  return Menu.buildFromTemplate(
    sections.flatMap((rows) => [separator, ...rows.map(toItem)]).slice(1),
  )
}
