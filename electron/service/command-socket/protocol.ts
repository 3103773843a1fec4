// What a command and a running service say to each other: one JSON value a line.
import type { Socket } from 'node:net'
import type { CoreCallName } from '../../../shared/contract'
import { type Outcome, tryOrNull } from '../../../shared/errors'
import type { Progress } from '../../../shared/models/status'

/** Each may be made again if the service fails, and none starts a program of the user's. */
const SERVED_CALLS: ReadonlySet<unknown> = new Set<CoreCallName>([
  'mirror.refresh',
  'archive.catchUp',
  'settings.get',
  'search.query',
  'sessions.list',
  'projects.list',
  'projects.now',
  'hooks.notice',
])

export const isServed = (name: unknown): name is CoreCallName => SERVED_CALLS.has(name)

/** Each side starts with its key. The command says no more until it has the service's. */
export interface Greeting {
  key: string
}

export interface Request {
  id: number
  name: CoreCallName
  input: unknown
  /** The command's current folder. */
  folder: string
}

/** While the service works on an answer, it sends its progress as a sign of life. */
export type Reply = { id: number; outcome: Outcome<unknown> } | { progress: Progress | null }

export const SIGN_OF_LIFE_MS = 250

export function send(socket: Socket, message: Greeting | Request | Reply): void {
  socket.write(`${JSON.stringify(message)}\n`)
}

/** A line that is no JSON object ends the connection. */
export function onMessage(socket: Socket, listener: (message: object) => void): void {
  let unfinished = ''
  socket.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split('\n')
    lines[0] = unfinished + (lines[0] ?? '')
    unfinished = lines.pop() ?? ''
    for (const line of lines) {
      const message = tryOrNull((): unknown => JSON.parse(line))
      if (typeof message !== 'object' || message === null) socket.destroy()
      else if (!socket.destroyed) listener(message)
    }
  })
}
