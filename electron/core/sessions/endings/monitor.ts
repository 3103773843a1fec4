import { createLane } from '../../../../shared/lane'
import type { SessionId } from '../../../../shared/models/basics'
import type { Context } from '../../context'
import { factsOf } from '../../db/files'
import { listSessions, sessionById, type SessionRow } from '../../db/sessions'
import type { Following } from '../../sync/follow'
import { sync } from '../../sync/refresh'
import { UNKNOWN_PID } from '../../system/file-locks'
import { stampOfFiles } from '../../system/files'
import { isPidInUse } from '../../system/processes'
import { type Assessment, assessor } from '.'
import { QUIET_MS } from './judge'
import { type Observation, observe } from './observe'
import { markShutdown, sessionsBeforeReboot } from './reboot'
import { registryFolders } from './registries'
import { runKey } from './runs'

const TICK_MS = 2000
/** For what changes with time alone: a limit resets, or a quiet turn is given up. */
const SOON_MS = 60_000
const LOCK_LOOK_MS = 10_000
const REVIEW_MS = 10 * 60_000

/** Checks on live sessions until closed, since a process that dies writes nothing. */
export function monitorEndings(context: Context): Following {
  /** Sessions that are or may be running, as last judged. */
  let open = new Map<string, Assessment>()
  /** Runs whose end has been dealt with. Those that ended before the first look are history. */
  let ended: Set<string> | undefined
  let watched = { files: [] as string[], pids: [] as number[], stamp: '' }
  let dueAtMs = 0

  const stampNow = (): string => stampOfFiles(watched.files) + watched.pids.map(isPidInUse).join()

  async function review(): Promise<void> {
    dueAtMs = context.clock() + REVIEW_MS
    const observation = await observe(context)
    const runs = [...observation.current.values()].flat()
    const running = runs.filter(({ state }) => state === 'running')
    const over = runs.filter(({ state }) => state !== 'running')
    const justEnded = new Set(
      over.filter((run) => ended?.has(runKey(run)) === false).map(({ sessionId }) => sessionId),
    )
    ended = new Set(over.map(runKey))
    // An entry from a container can only be watched for its removal, which the folder shows.
    const pids = running.map(({ pid }) => pid)
    const files = observation.listing.entries
      .filter(({ pid }) => pids.includes(pid))
      .map(({ file }) => file)
    const previous = watched
    watched = { files: [...registryFolders(context), ...files], pids, stamp: '' }
    // What changed during the look is missing from this stamp, so a change leads to one more look.
    watched.stamp = stampNow()
    if (watched.stamp !== previous.stamp) dueAtMs = 0

    // A process that was never seen running may have left its entry in a folder copied here.
    const wasLive = (id: string): boolean => observation.runsOf(id)[0]?.bootId != null
    const liveIds = running.map(({ sessionId }) => sessionId)
    // Without what it wrote last, an orderly exit would look like a death.
    for (const id of new Set([...justEnded, ...open.keys()])) {
      if (justEnded.has(id) || (open.get(id)?.live && !liveIds.includes(id)))
        await sync(context, { sessions: { session: id as SessionId } })
    }
    const recent = listSessions(context.mirror, { sinceMs: context.clock() - QUIET_MS })
    const recentIds = new Set(recent.map(({ sessionId }) => sessionId))
    const fresh = [...justEnded].filter((id) => wasLive(id) || recentIds.has(id))
    await judgeAll(observation, [...open.keys(), ...liveIds, ...fresh, ...recentIds], fresh)
    await announceReboot(observation)

    const dependsOnTime =
      runs.some(({ shutdown }) => shutdown === 'possible') ||
      [...open.values()].some(({ live }) => live === null || live.state === 'paused')
    // With no process to look at, only the lock itself tells of a death.
    if (pids.includes(UNKNOWN_PID)) dueAtMs = Math.min(dueAtMs, context.clock() + LOCK_LOOK_MS)
    if (dependsOnTime) dueAtMs = Math.min(dueAtMs, context.clock() + SOON_MS)
  }

  async function judgeAll(observation: Observation, ids: string[], fresh: string[]): Promise<void> {
    const assess = await assessor(context, observation)
    const before = open
    const judged: [SessionRow, Assessment][] = []
    for (const row of [...new Set(ids)].flatMap((id) => sessionById(context.mirror, id) ?? [])) {
      judged.push([row, await assess(row)])
    }
    const isOpen = ({ ending }: Assessment): boolean => ending === 'live' || ending === 'unknown'
    open = new Map(
      judged.filter(([, now]) => isOpen(now)).map(([row, now]) => [row.sessionId, now]),
    )
    if (fresh.length > 0 || summary(open) !== summary(before))
      context.changed('sessions', 'projects')

    for (const [row, now] of judged) {
      const isNew = before.has(row.sessionId) || fresh.includes(row.sessionId)
      if (isNew && now.needsRecovery && !factsOf(row).turn.isScripted) {
        const { sessionId, project, title } = row
        context.emit({
          type: 'died',
          sessionId: sessionId as SessionId,
          project,
          title,
          label: now.endingLabel,
        })
      }
    }
  }

  async function announceReboot(observation: Observation): Promise<void> {
    const ids = sessionsBeforeReboot(context, observation).map(({ sessionId }) => sessionId)
    const isNew = (id: string): boolean =>
      observation.runsOf(id).some(({ shutdown }) => shutdown === 'new')
    if (!context.activity.hasScanned || !ids.some(isNew)) return
    await markShutdown(context, observation, ids, 'announced')
    context.emit({ type: 'rebooted', sessionCount: ids.length })
  }

  const lane = createLane(review, 0, (error) => {
    if (!context.signal.aborted) context.log.error('Could not check on live sessions', error)
  })
  const timer = setInterval(() => {
    if (context.clock() >= dueAtMs || stampNow() !== watched.stamp) lane.request()
  }, TICK_MS)
  context.activity.isWatching = true
  lane.request()

  return {
    onEvent(event) {
      if (event.type !== 'changed') return
      if (event.subjects.includes('sessions') || event.subjects.includes('status')) dueAtMs = 0
    },
    close() {
      clearInterval(timer)
      return lane.close()
    },
  }
}

const summary = (sessions: Map<string, Assessment>): string =>
  [...sessions]
    .map(([id, { endingLabel }]) => `${id} ${endingLabel}`)
    .sort()
    .join()
