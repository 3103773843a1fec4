import { clipboard, Menu, type MenuItemConstructorOptions, Tray } from 'electron'
import { messageOf } from '../../../shared/errors'
import type { BatonEvent } from '../../../shared/events'
import { formatCount } from '../../../shared/format/amount'
import type { SessionId } from '../../../shared/models/basics'
import type { Actions } from '../application-menu'
import { trayIconPath } from '../platform/desktop'
import type { Preferences } from '../preferences'
import type { Service } from '../supervisor'
import { followService } from './follow-service'
import {
  NOTHING_KNOWN,
  type Notice,
  type Row,
  type TrayAction,
  trayModel,
  type TrayModel,
  type TrayState,
} from './menu-model'
import { newsOf } from './news'
import { showNotification } from './notify'
import { asMenuLabel } from './plain-text'
import { listedThreads, promptRowOf } from './prompt-rows'
import type { RememberedRows } from './remembered-rows'
import { followTeam } from './team'

export interface BatonTray {
  reportFailure: (title: string, cause: string) => void
  dispose: () => void
}

const NOTICE_MS = { copied: 6000, failed: 60_000, news: 10 * 60_000 }

export function startTray(
  service: Service,
  actions: Actions & { prepareWindow: () => void },
  preferences: Preferences,
  remembered: RememberedRows,
): BatonTray {
  const tray = new Tray(trayIconPath('normal'))
  let state: TrayState = {
    ...NOTHING_KNOWN,
    progress: null,
    isDemo: service.isDemo(),
    remembered: service.isDemo() ? [] : remembered.atLaunch,
    problem: null,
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
      tray.setContextMenu(buildMenu(model.sections, perform).on('menu-will-show', expectClick))
    }
    shown = model
    if (change.status && !service.isDemo()) {
      remembered.keep(
        listedThreads(state.projects).map((one) => promptRowOf(one.project, one.thread)),
      )
    }
  }

  /** The menu is drawn first. */
  const expectClick = (): void => void setImmediate(actions.prepareWindow)

  function notify(title: string, text: string, action?: TrayAction): void {
    if (preferences.current().notifications === false) return
    showNotification(title, text, action && (() => perform(action)), () => {
      // What a click copied, and the sessions to recover or reopen, have rows of their own.
      if (action?.type !== 'open' || action.to?.view === 'reboot') return
      showNotice('news', `${title}: ${text}`, action)
    })
  }

  function showNotice(kind: Notice['kind'], text: string, action?: TrayAction): void {
    update({ notice: { kind, text, ...(action && { action }) } })
    clearTimeout(noticeTimer)
    noticeTimer = setTimeout(() => update({ notice: null }), NOTICE_MS[kind])
  }

  /** Icon and menu say it too, since notifications may be off or have no daemon. */
  function announce(kind: Notice['kind'], title: string, detail: string): void {
    showNotice(kind, `${title}: ${detail}`)
    notify(title, detail)
  }

  async function copyPrompt(folder: string, name: string): Promise<void> {
    try {
      const { prompt, tokens } = await service.call('prompts.resume', { target: { folder } })
      await clipboard.writeText(prompt)
      announce('copied', 'Resume prompt copied', `${name}, about ${formatCount(tokens, 'token')}`)
    } catch (error) {
      announce('failed', 'Nothing was copied', messageOf(error))
    }
  }

  /** The window confirms the copy, so no notification does. */
  async function recover(session: SessionId): Promise<void> {
    try {
      const { prompt, tokens } = await service.call('recovery.get', { id: session })
      await clipboard.writeText(prompt)
      const notice = `Resume prompt copied · about ${formatCount(tokens, 'token')}`
      showNotice('copied', notice)
      actions.open({ view: 'recovery', session, notice })
    } catch (error) {
      announce('failed', 'Nothing was copied', messageOf(error))
    }
  }

  function notifyOf(event: BatonEvent): void {
    const news = newsOf(event, state.projects)
    if (news) notify(news.title, news.body, news.action)
  }

  function perform(action: TrayAction): void {
    switch (action.type) {
      case 'copy':
        return void copyPrompt(action.worktree, action.name)
      case 'recover':
        return void recover(action.session)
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
  // Not reported on Linux.
  tray.on('mouse-enter', expectClick)
  update({})
  const stopFollowing = followService(service, update)
  const stopNotifying = service.subscribe(notifyOf)
  const stopFollowingTeam = followTeam(service, update, (title, text) =>
    notify(title, text, { type: 'open', to: { view: 'inbox' } }),
  )

  return {
    reportFailure: (title, cause) => announce('failed', title, cause),
    dispose() {
      stopFollowing()
      stopNotifying()
      stopFollowingTeam()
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
