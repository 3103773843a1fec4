import type { Caller, CoreCallName } from '../../shared/contract'
import { failedOutcome, messageOf, type Outcome, valueOf } from '../../shared/errors'
import type { BatonEvent } from '../../shared/events'
import type { Log } from '../core/system/log'
import type { FromService, ServiceRequest, ToService } from '../host/service-messages'

/** The part of Electron's `UtilityProcess` that is used here. */
export interface ServiceProcess {
  postMessage: (message: ToService) => void
  on: ((event: 'message', listener: (message: FromService) => void) => unknown) &
    ((event: 'exit', listener: (code: number) => void) => unknown)
  kill: () => unknown
}

export interface Service {
  /** Waits while the service starts. Rejects if it dies first, or is down. */
  call: Caller<CoreCallName>
  subscribe: (listener: (event: BatonEvent) => void) => () => void
  isDemo: () => boolean
  setDemo: (isDemo: boolean) => Promise<void>
  stop: () => Promise<void>
}

export interface SupervisorOptions {
  fork: (isDemo: boolean) => Promise<ServiceProcess>
  isDemo: boolean
  log: Log
}

type State =
  | { phase: 'starting'; child?: ServiceProcess; held: ToService[] }
  | { phase: 'running'; child: ServiceProcess; since: number }
  | { phase: 'down'; reason: string; restart?: NodeJS.Timeout }

const FIRST_RESTART_MS = 250
const SLOWEST_RESTART_MS = 60_000
/** After this long, the next death counts as a first one again. */
const HEALTHY_MS = 60_000
const STOP_TIMEOUT_MS = 5000

/** Starts the service, and starts it again whenever it dies. */
export function superviseService({ fork, isDemo, log }: SupervisorOptions): Service {
  const listeners = new Set<(event: BatonEvent) => void>()
  const pending = new Map<number, (outcome: Outcome<unknown>) => void>()
  let state: State
  let lastId = 0
  let deaths = 0

  function emit(event: BatonEvent): void {
    for (const listener of listeners) listener(event)
  }

  function settle(id: number, outcome: Outcome<unknown>): void {
    pending.get(id)?.(outcome)
    pending.delete(id)
  }

  async function start(): Promise<void> {
    const starting: State = { phase: 'starting', held: [] }
    state = starting
    const child = await fork(isDemo)
    if (state !== starting) return void child.kill()
    starting.child = child
    let lastWords: string | undefined
    child.on('exit', (code) => restartLater(lastWords ?? `exit code ${code}`))
    child.on('message', (message) => {
      switch (message.type) {
        case 'ready':
          return welcome(child)
        case 'answer':
          return settle(message.id, message.outcome)
        case 'event':
          if (message.event.type === 'reset') isDemo = message.isDemo
          return emit(message.event)
        case 'failed':
          lastWords = message.failure.message
      }
    })
  }

  function welcome(child: ServiceProcess): void {
    if (state.phase !== 'starting') return
    for (const message of state.held) child.postMessage(message)
    state = { phase: 'running', child, since: Date.now() }
    if (deaths === 0) return
    emit({ type: 'connection', isConnected: true })
    // Each service makes a sample home of its own.
    if (isDemo) emit({ type: 'reset' })
  }

  function launch(): void {
    start().catch((error: unknown) => restartLater(messageOf(error)))
  }

  function restartLater(cause: string): void {
    if (state.phase === 'down') return
    if (state.phase === 'running' && Date.now() - state.since > HEALTHY_MS) deaths = 0
    const delayMs = Math.min(FIRST_RESTART_MS * 2 ** deaths++, SLOWEST_RESTART_MS)
    const reason = `Baton's service stopped and will restart: ${cause}`
    log.error(reason)
    goDown(reason, setTimeout(launch, delayMs))
    emit({ type: 'connection', isConnected: false })
  }

  function goDown(reason: string, restart?: NodeJS.Timeout): void {
    state = { phase: 'down', reason, restart }
    for (const id of pending.keys()) settle(id, failedOutcome('unavailable', reason))
  }

  async function ask(request: ServiceRequest): Promise<unknown> {
    const outcome = await new Promise<Outcome<unknown>>((resolve) => {
      if (state.phase === 'down') return resolve(failedOutcome('unavailable', state.reason))
      const message: ToService = { type: 'request', id: ++lastId, request }
      pending.set(message.id, resolve)
      if (state.phase === 'starting') state.held.push(message)
      else state.child.postMessage(message)
    })
    return valueOf(outcome)
  }

  async function stop(): Promise<void> {
    const last = state
    goDown('Baton is quitting.')
    if (last.phase === 'down') {
      clearTimeout(last.restart)
      return
    }
    if (last.phase === 'running') await askToStop(last.child)
    last.child?.kill()
  }

  launch()
  return {
    call: (name, input) => ask({ type: 'call', name, input }) as Promise<never>,
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    isDemo: () => isDemo,
    async setDemo(wanted) {
      await ask({ type: 'set-demo', isDemo: wanted })
    },
    stop,
  }
}

function askToStop(child: ServiceProcess): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, STOP_TIMEOUT_MS).unref()
    child.on('exit', () => resolve())
    child.postMessage({ type: 'stop' })
  })
}
