import type { Bridge, Caller, CallName } from '../../shared/contract'
import { valueOf } from '../../shared/errors'
import type { BatonEvent } from '../../shared/events'
import { httpBridge } from './http-bridge'

declare global {
  interface Window {
    baton?: Bridge
  }
}

const bridge = window.baton ?? httpBridge
const listeners = new Set<(event: BatonEvent) => void>()
let disconnect: (() => void) | undefined

export const isDesktop: boolean = window.baton !== undefined

/** Rejects with a `BatonError`. */
export const call: Caller<CallName> = async (name, input) => valueOf(await bridge.call(name, input))

/** All listeners share one connection: a browser allows only six to a server. */
export function subscribe(listener: (event: BatonEvent) => void): () => void {
  const isFirst = listeners.size === 0
  listeners.add(listener)
  if (isFirst) disconnect = bridge.subscribe((event) => listeners.forEach((each) => each(event)))
  return () => {
    listeners.delete(listener)
    if (listeners.size === 0) disconnect?.()
  }
}

/** Takes a promise too, since Safari lets a page copy only what it began copying during the click. */
export async function copyText(text: string | Promise<string>): Promise<void> {
  if (isDesktop) {
    await call('host.copy', { text: await text })
    return
  }
  const blob = Promise.resolve(text).then((value) => new Blob([value], { type: 'text/plain' }))
  await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])])
}
