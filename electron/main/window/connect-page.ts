import type { BrowserWindow, IpcMainInvokeEvent } from 'electron'
import { CHANNELS } from '../../../shared/channels'
import type { BatonEvent } from '../../../shared/events'
import { type AppParts, desktopHost } from './desktop-host'
import { PAGE_URL } from './page-session'

/** Answers the page's calls and passes it the service's events. Returns a way to send it more. */
export function connectPage(window: BrowserWindow, parts: AppParts): (event: BatonEvent) => void {
  const { service } = parts
  const contents = window.webContents
  const answerers = { core: service.call, host: desktopHost(parts, window) }
  let held: BatonEvent[] | null = []

  function send(event: BatonEvent): void {
    if (!held) {
      if (!contents.isDestroyed()) contents.send(CHANNELS.event, event)
    } else if (event.type === 'navigate') {
      // A page fetches everything as it starts, so only where to go must wait for it.
      held = [event]
    }
  }

  contents.ipc.handle(CHANNELS.call, async (sender, name: unknown, input: unknown) => {
    if (!isOwnPage(sender)) throw new Error('Only the page of Baton may call it.')
    // The schemas load with the first window, to keep them out of the tray's start-up.
    const { answerCall } = await import('../../host/host-calls')
    return answerCall(answerers, name, input)
  })
  contents.ipc.on(CHANNELS.listening, (sender) => {
    if (!isOwnPage(sender)) return
    const waiting = held ?? []
    held = null
    waiting.forEach(send)
  })
  window.once('closed', service.subscribe(send))
  return send
}

function isOwnPage({ senderFrame }: Pick<IpcMainInvokeEvent, 'senderFrame'>): boolean {
  return senderFrame?.parent === null && senderFrame.url.startsWith(PAGE_URL)
}
