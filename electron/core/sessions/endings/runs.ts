import type { Run } from '../../archive/record-kinds'
import type { Registration } from '../../transcripts/format'

export interface Sighting {
  /** The session's entries in the registry. */
  listed: Registration[]
  /** By `runKey`: the processes that still hold the session. */
  running: ReadonlySet<string>
  bootId: string | null
  nowMs: number
  /** Baton looks all the time, so an end that it notices has only just happened. */
  isWatching: boolean
}

/** If Baton outlives a process by this long, no shutdown ended it. */
const SHUTDOWN_MS = 90_000
const MAX_ENDED_RUNS = 3

/** A lock stays the same run when its holder dies, and can no longer be named. */
export const runKey = (run: Registration): string =>
  [run.sessionId, run.holdsLock ? 'lock' : run.pid, run.startedAtMs, run.startTicks].join(' ')

/** A session's runs after a look at the registry, the latest first. */
export function advance(known: Run[], sighting: Sighting): Run[] {
  const entries = new Map(sighting.listed.map((entry) => [runKey(entry), entry]))
  const knownKeys = new Set(known.map(runKey))
  const runs = [
    ...sighting.listed
      .filter((entry) => !knownKeys.has(runKey(entry)))
      .map((entry) => firstSight(entry, sighting)),
    ...known.map((run) => nextSight(run, entries.get(runKey(run)), sighting)),
  ].sort((a, b) => (b.startedAtMs ?? 0) - (a.startedAtMs ?? 0))
  const isReopened = runs.some((run) => run.state === 'running')
  return runs
    .filter((run, index) => index < MAX_ENDED_RUNS || run.isListed || run.state === 'running')
    .map((run) => (isReopened ? { ...run, shutdown: null } : run))
}

function firstSight(entry: Registration, { running, bootId, nowMs }: Sighting): Run {
  const seen = { ...entry, isListed: true, shutdown: null }
  return running.has(runKey(entry))
    ? { ...seen, state: 'running', bootId, endedAtMs: null }
    : { ...seen, state: 'killed', bootId: null, endedAtMs: nowMs }
}

function nextSight(before: Run, entry: Registration | undefined, sighting: Sighting): Run {
  const { running, bootId, nowMs, isWatching } = sighting
  const run = { ...before, ...entry, isListed: entry !== undefined }
  if (running.has(runKey(run))) return { ...run, state: 'running', endedAtMs: null }
  const hasRebooted = run.bootId !== null && bootId !== null && run.bootId !== bootId

  if (run.state === 'running') {
    const shutdown = hasRebooted ? 'new' : isWatching ? 'possible' : null
    return { ...run, state: entry ? 'killed' : 'gone', endedAtMs: nowMs, shutdown }
  }
  if (run.shutdown !== 'possible') return run
  if (hasRebooted) return { ...run, shutdown: 'new' }
  return nowMs - (run.endedAtMs ?? 0) < SHUTDOWN_MS ? run : { ...run, shutdown: null }
}
