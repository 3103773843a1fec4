import { connect } from 'node:net'
import type { CoreCallName } from '../../../shared/contract'
import { type Outcome, tryOrNull } from '../../../shared/errors'
import type { Progress } from '../../../shared/models/status'
import type { Places } from '../../core/system/places'
import type { ListedService } from './listing'
import { type Greeting, onMessage, type Reply, send } from './protocol'
import { describeSetting } from './setting'

/** After this long without a word, a service that was working on an answer counts as hung. */
const SILENCE_MS = 2000

export interface Asking {
  /** How long a service may take to greet. One that is busy with other work is passed over too. */
  patienceMs: number
  onProgress?: (progress: Progress | null) => void
}

export interface ServiceConnection {
  /** Null if the service has failed. The command then makes the call itself. */
  ask: (name: CoreCallName, input: unknown) => Promise<Outcome<unknown> | null>
  close: () => void
}

/** The first of the services that would answer as this process does, and is alive. */
export async function connectToService(
  services: readonly ListedService[],
  places: Places,
  asking: Asking,
): Promise<ServiceConnection | null> {
  const setting = describeSetting(places)
  const folder = tryOrNull(() => process.cwd())
  if (folder === null) return null
  for (const service of services.filter((one) => one.setting === setting)) {
    const connection = await greet(service, folder, asking)
    if (connection) return connection
  }
  return null
}

async function greet(
  { address, commandKey, serviceKey }: ListedService,
  folder: string,
  { patienceMs, onProgress }: Asking,
): Promise<ServiceConnection | null> {
  const socket = connect({ path: address })
  /** By the id of the request. The greeting's is 0. */
  const waiting = new Map<number, (outcome: Outcome<unknown> | null) => void>()
  let lastId = 0
  let silence: NodeJS.Timeout | undefined

  function listenOn(): void {
    clearTimeout(silence)
    if (waiting.size === 0) return
    const [isGreeting, heardBytes] = [waiting.has(0), socket.bytesRead]
    const isAlive = (): boolean => (isGreeting ? !waiting.has(0) : socket.bytesRead > heardBytes)
    // It may be this process that was held up, so what has arrived meanwhile is read first.
    const giveUp = (): unknown => setImmediate(() => isAlive() || socket.destroy())
    silence = setTimeout(giveUp, isGreeting ? patienceMs : SILENCE_MS)
  }

  function settle(id: number, outcome: Outcome<unknown> | null): void {
    waiting.get(id)?.(outcome)
    waiting.delete(id)
    listenOn()
  }

  const replyTo = (id: number): Promise<Outcome<unknown> | null> =>
    new Promise((resolve) => {
      waiting.set(id, resolve)
      listenOn()
    })

  // Until it has shown its key, nothing that it says buys it time.
  socket.on('data', () => waiting.has(0) || listenOn()).on('error', () => socket.destroy())
  socket.on('close', () => [...waiting.keys()].forEach((id) => settle(id, null)))
  onMessage(socket, (message) => {
    const reply = message as Reply
    if (waiting.has(0)) {
      // Anyone can listen at the address of a service that has died.
      if ((message as Greeting).key === serviceKey) settle(0, { ok: true, value: null })
      else socket.destroy()
    } else if ('id' in reply) settle(reply.id, reply.outcome)
    else onProgress?.(reply.progress)
  })
  send(socket, { key: commandKey })
  if (!(await replyTo(0))) return null

  return {
    async ask(name, input) {
      if (socket.destroyed) return null
      send(socket, { id: ++lastId, name, input, folder })
      const outcome = await replyTo(lastId)
      // Such as a service whose files an update has replaced.
      const isOwnFault =
        !outcome?.ok && ['internal', 'unavailable'].includes(outcome?.error.code ?? '')
      return isOwnFault ? null : outcome
    },
    close: () => socket.destroy(),
  }
}
