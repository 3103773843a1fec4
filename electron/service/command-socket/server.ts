import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import path from 'node:path'
import { failedOutcome, toOutcome } from '../../../shared/errors'
import type { Progress } from '../../../shared/models/status'
import type { Core, CoreOptions } from '../../core'
import { inCallerFolder } from '../../core/system/caller-folder'
import { OWNER_ONLY_FILE, OWNER_ONLY_FOLDER } from '../../core/system/files'
import { isPidInUse } from '../../core/system/processes'
import { makeAddress, removeAddress } from './address'
import { type ListedService, listServices, servicesFolder } from './listing'
import { type Greeting, isServed, onMessage, type Request, send, SIGN_OF_LIFE_MS } from './protocol'
import { describeSetting } from './setting'

const GREETING_MS = 5000
const MOST_GREETING_BYTES = 1024
/** The core follows the files, so these two need not look at each. */
const WATCHED_CALLS = ['mirror.refresh', 'archive.catchUp']

/** Lets the user's commands put their calls to a core that watches. Returns the way to stop that. */
export async function answerCommands(core: Core, { places }: CoreOptions): Promise<() => void> {
  const setting = describeSetting(places)
  if (setting === null) return () => undefined
  const folder = servicesFolder(places)
  mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER })
  chmodSync(folder, OWNER_ONLY_FOLDER)
  for (const other of listServices(places)) {
    if (!isPidInUse(parseInt(path.basename(other.file)))) unlist(folder, other)
  }

  const randomText = (bytes: number): string => randomBytes(bytes).toString('hex')
  const name = `${process.pid}-${randomText(4)}`
  const listed: ListedService = {
    address: makeAddress(folder, name),
    setting,
    commandKey: randomText(32),
    serviceKey: randomText(32),
  }
  const sockets = new Set<Socket>()
  const server = createServer((socket) => {
    sockets.add(socket)
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket))
    converse(socket, core, listed)
  })
  // A connection that cannot be accepted is a command that does its own work.
  server.on('error', () => undefined).unref()
  await once(server.listen(listed.address), 'listening')
  const file = path.join(folder, `${name}.json`)
  writeFileSync(file, JSON.stringify(listed), { mode: OWNER_ONLY_FILE })

  return () => {
    server.close()
    for (const socket of sockets) socket.destroy()
    unlist(folder, { ...listed, file })
  }
}

function unlist(folder: string, { file, address }: ListedService & { file: string }): void {
  rmSync(file, { force: true })
  removeAddress(folder, address)
}

/** A named pipe has no mode to keep other users out, so the key does that everywhere. */
function converse(socket: Socket, core: Core, { commandKey, serviceKey }: ListedService): void {
  let isGreeted = false
  socket.setTimeout(GREETING_MS, () => socket.destroy())
  socket.on('data', () => isGreeted || socket.bytesRead <= MOST_GREETING_BYTES || socket.destroy())
  onMessage(socket, (message) => {
    if (isGreeted) return void answer(socket, core, message as Request)
    const [given, wanted] = [
      Buffer.from(JSON.stringify(message)),
      Buffer.from(JSON.stringify({ key: commandKey } satisfies Greeting)),
    ]
    isGreeted = given.length === wanted.length && timingSafeEqual(given, wanted)
    if (isGreeted) send(socket.setTimeout(0), { key: serviceKey })
    else socket.destroy()
  })
}

async function answer(
  socket: Socket,
  core: Core,
  { id, name, input, folder }: Request,
): Promise<void> {
  if (!isServed(name)) {
    send(socket, { id, outcome: failedOutcome('unavailable', 'That call is not served.') })
    return
  }
  let progress: Progress | null = null
  const unsubscribe = core.subscribe((event) => {
    if (event.type === 'progress') progress = event.progress
  })
  const signs = setInterval(() => send(socket, { progress }), SIGN_OF_LIFE_MS)
  const given = WATCHED_CALLS.includes(name) ? { ...(input as object), isWatched: true } : input
  const outcome = await inCallerFolder(folder, () =>
    toOutcome(() => core.call(name, given as never)),
  )
  clearInterval(signs)
  unsubscribe()
  send(socket, { id, outcome })
}
