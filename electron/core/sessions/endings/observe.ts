import { forgetMarks, keptRuns, type Run, unsettledRuns } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { currentBootId, isLocal, stillRunning } from '../../system/processes'
import { findHolders } from './holders'
import { type Listing, readRegistries } from './registries'
import { advance, runKey } from './runs'

/** The agents' processes at one moment. */
export interface Observation {
  listing: Listing
  /** By session id: all that are in a registry, running, or ended by a shutdown. */
  current: Map<string, Run[]>
  runsOf: (sessionId: string) => Run[]
  isElsewhere: (sessionId: string) => boolean
}

/** Looks at the registries and the processes that they name, and keeps what changed. */
export async function observe(context: Context): Promise<Observation> {
  const { changed, ...observation } = await glance(context)
  await keepRuns(context, changed).catch((error: unknown) => {
    context.log.error('Cannot keep what the process registry holds', error)
  })
  return observation
}

/** The same look, which keeps nothing and so waits for no writer. */
export async function glance(
  context: Context,
): Promise<Observation & { changed: [string, Run[]][] }> {
  const { archive } = context
  const listing = readRegistries(context)
  const holders = await findHolders(context)
  const local = [
    ...listing.entries.filter(isLocal).map(({ file, ...entry }) => entry),
    ...holders.entries,
  ]
  const ids = new Set([
    ...local.map(({ sessionId }) => sessionId),
    ...unsettledRuns.all(archive).keys(),
  ])
  const known = new Map([...ids].map((id) => [id, keptRuns.get(archive, id) ?? []]))
  const knownRuns = [...known.values()].flat()

  // A process can go on with another session, as after /clear. Its entry then names the new one.
  const listedPids = new Set(local.map(({ pid }) => pid))
  const unlisted = knownRuns.filter(
    ({ state, pid, holdsFile, holdsLock }) =>
      state === 'running' && !holdsFile && !holdsLock && !listedPids.has(pid),
  )
  const dead = new Set(knownRuns.filter(({ state }) => state === 'killed').map(runKey))
  const claimed = local.filter((entry) => !entry.holdsLock && !dead.has(runKey(entry)))
  const running = [...holders.locked, ...(await stillRunning([...claimed, ...unlisted]))]
  const needsBootId = running.length > 0 || knownRuns.some(isUnsettled)
  const sighting = {
    running: new Set(running.map(runKey)),
    bootId: needsBootId ? await (context.bootId ?? currentBootId)() : null,
    nowMs: context.clock(),
    isWatching: context.activity.isWatching,
  }

  const current = new Map(
    [...known].map(([id, runs]) => {
      const listed = local.filter(({ sessionId }) => sessionId === id)
      return [id, advance(runs, { ...sighting, listed })]
    }),
  )
  const changed = [...current].filter(
    ([id, runs]) => JSON.stringify(runs) !== JSON.stringify(known.get(id)),
  )
  const elsewhere = new Set(
    listing.entries.filter((entry) => !isLocal(entry)).map(({ sessionId }) => sessionId),
  )
  return {
    listing,
    current,
    changed,
    runsOf: (id) => current.get(id) ?? keptRuns.get(archive, id) ?? [],
    isElsewhere: (id) => elsewhere.has(id),
  }
}

const isUnsettled = ({ state, shutdown }: Run): boolean => state === 'running' || shutdown !== null

export async function keepRuns({ archive }: Context, sessions: [string, Run[]][]): Promise<void> {
  const wanted = sessions.filter(([sessionId]) => forgetMarks.get(archive, sessionId) === null)
  if (wanted.length === 0) return
  await archive.write(() => {
    for (const [sessionId, runs] of wanted) {
      keptRuns.put(archive, sessionId, runs, { sessionId })
      if (runs.some(isUnsettled)) unsettledRuns.put(archive, sessionId, true, { sessionId })
      else unsettledRuns.remove(archive, sessionId)
    }
  })
}
