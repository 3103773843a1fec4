import { createHash } from 'node:crypto'
import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import { formatDate } from '../../../../shared/format/time'
import type { Person } from '../../../../shared/models/team'
import type { Context } from '../../context'
import { holdingLock, tryLock } from '../../system/lock'
import { type Machine, thisMachine } from '../../system/programs'
import { isWorkspace, type Keys, memoryOf, readConfig, readKeys, type TeamConfig } from './config'
import { identify, type Remembered } from './identify'
import { membershipOf } from './membership'
import { type Me, readGitUser, readPeople } from './people'

/** Read afresh for each operation. */
export interface Workspace {
  context: Context
  machine: Machine
  root: string
  memory: string
  config: TeamConfig
  isOwnClone: boolean
}

/** A workspace with its people, and the user among them. */
export interface Team extends Workspace {
  keys: Keys
  people: Person[]
  me: Me
  remembered: Remembered
}

export const machineOf = async ({ machine }: Context): Promise<Machine> =>
  machine ?? (await thisMachine())

export async function openWorkspace(context: Context, root: string): Promise<Workspace> {
  if (!isWorkspace(root)) {
    const message = `${root} is not a team workspace: it needs egregore.json and a memory folder.`
    throw new BatonError('not-found', message, { path: root })
  }
  const machine = await machineOf(context)
  return {
    context,
    machine,
    root,
    memory: memoryOf(root),
    config: readConfig(root, machine.env),
    isOwnClone: membershipOf(context, root).isOwnClone,
  }
}

export async function openTeam(context: Context, root: string): Promise<Team> {
  const workspace = await openWorkspace(context, root)
  const { memory, machine } = workspace
  const people = readPeople(memory)
  const { joinedEmail } = membershipOf(context, root)
  const remembered = { ownHandle: workspace.config.ownHandle, joinedEmail }
  const me = identify(await readGitUser([root, memory], machine.env), people, remembered)
  return { ...workspace, keys: readKeys(root, machine.env), people, me, remembered }
}

/** The local day, as `YYYY-MM-DD`. */
export function today({ context }: Team, daysAgo = 0): string {
  const day = new Date(context.clock())
  day.setDate(day.getDate() - daysAgo)
  return formatDate(day)
}

/**
 * `files` guards the memory's working tree and is held briefly, so saving never waits for the
 * network. `history` guards its commits, `sending` the deliveries, and `core` the core repository.
 */
type LockName = 'files' | 'history' | 'sending' | 'core'

function lockFile(context: Context, root: string, name: LockName): string {
  const hash = createHash('sha256').update(root).digest('hex').slice(0, 12)
  return path.join(context.places.dataDir, 'locks', `team-${hash}-${name}.lock`)
}

export function withLock<Result>(
  { context, root }: Team,
  name: LockName,
  work: () => Promise<Result>,
): Promise<Result> {
  return holdingLock(lockFile(context, root, name), context.signal, work)
}

export function isLocked({ context, root }: Team, name: LockName): boolean {
  const release = tryLock(lockFile(context, root, name))
  release?.()
  return release === null
}
