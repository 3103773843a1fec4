import { setTimeout } from 'node:timers/promises'
import type { Scope } from '../../shared/contract/mirror'
import type { SessionId } from '../../shared/models/basics'
import type { Session } from '../../shared/models/session'
import type { Core } from '../core'

/** The agent that started the server. */
export interface Caller {
  folder: string
  session: string | null
}

/** What one call of a tool works with. */
export interface Desk extends Caller {
  call: Core['call']
  refresh: (scope: Scope) => Promise<void>
  /** Added to the answer. */
  caveats: { incomplete?: string }
}

/** Resolves false if the mirror is not complete yet. */
type Refresh = (scope: Scope) => Promise<boolean>

/** A first index can take minutes, and clients give up on a call after one. */
const PATIENCE_MS = 20_000
const INCOMPLETE = 'Baton is still indexing, so this may be incomplete. Ask again shortly.'

/** A refresh that outlasts its call goes on, and later calls wait for that one. */
export function sharedRefresh(call: Core['call']): Refresh {
  const running = new Map<string, Promise<boolean>>()
  return (scope) => {
    const key = JSON.stringify(scope)
    const refreshing =
      running.get(key) ??
      call('mirror.refresh', { scope })
        .then(({ isComplete }) => isComplete)
        .finally(() => running.delete(key))
    running.set(key, refreshing)
    return Promise.race([refreshing, setTimeout(PATIENCE_MS, false, { ref: false })])
  }
}

export function createDesk(call: Core['call'], refresh: Refresh, caller: Caller): Desk {
  const caveats: Desk['caveats'] = {}
  return {
    ...caller,
    call,
    caveats,
    async refresh(scope) {
      if (!(await refresh(scope))) caveats.incomplete = INCOMPLETE
    },
  }
}

export async function sessionNamed(desk: Desk, prefix: string): Promise<Session> {
  await desk.refresh({ session: prefix as SessionId })
  return (await desk.call('sessions.get', { id: prefix })).session
}

/** Of the caller's project, newest first. */
export async function sessionsHere(desk: Desk): Promise<Session[]> {
  const project = desk.folder
  await desk.refresh({ project })
  return desk.call('sessions.list', { project })
}

/** The id of the session that the caller is in now. */
export async function callersSession({
  call,
  refresh,
  folder,
  session,
}: Desk): Promise<SessionId | null> {
  await refresh({ project: folder })
  return session === null ? null : call('sessions.ofCaller', { folder, id: session })
}
