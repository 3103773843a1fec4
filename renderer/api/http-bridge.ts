import type { Bridge, CallName, Input, Output } from '../../shared/contract'
import { failedOutcome, messageOf, type Outcome } from '../../shared/errors'
import type { BatonEvent } from '../../shared/events'

const RECONNECT_MS = 3000

/** Talks to `baton serve`. The cookie that it set authenticates every request. */
export const httpBridge: Bridge = {
  async call<Name extends CallName>(name: Name, input: Input<Name>) {
    try {
      const response = await fetch('/api/call', {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify({ name, input }),
      })
      if (response.headers.get('Content-Type')?.includes('json')) {
        return (await response.json()) as Outcome<Output<Name>>
      }
      return failedOutcome(
        'unavailable',
        `baton serve answered ${response.status}: ${await response.text()}`,
      )
    } catch (error) {
      return failedOutcome('unavailable', `baton serve does not answer (${messageOf(error)}).`)
    }
  },

  subscribe(listener) {
    let retry: number | undefined
    let source = connect()

    function connect(): EventSource {
      const next = new EventSource('/api/events')
      // Also on the first opening, since changes can fall between the first calls and it.
      next.onopen = () => listener({ type: 'connection', isConnected: true })
      next.onmessage = ({ data }: MessageEvent<string>) => listener(JSON.parse(data) as BatonEvent)
      next.onerror = () => {
        listener({ type: 'connection', isConnected: false })
        // A browser retries a lost connection by itself, but not a refused one.
        if (next.readyState !== EventSource.CLOSED) return
        retry = window.setTimeout(() => (source = connect()), RECONNECT_MS)
      }
      return next
    }

    return () => {
      clearTimeout(retry)
      source.close()
    }
  },
}
