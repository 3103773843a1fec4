// Not TanStack Query: that was measured to add about 8% to the first screen's processor time.
import { type Failure, toOutcome } from '../../shared/errors'
import type { Subject } from '../../shared/events'
import { AT_ONCE, createLane } from '../../shared/lane'

/** Keeps a burst of change events, as during the first scan, from becoming a burst of calls. */
const RELOAD_PAUSE_MS = 120

export interface Snapshot {
  data?: unknown
  error?: Failure
}

export interface Source {
  load: () => Promise<unknown>
  /** The changes that outdate an answer, or the lack of one. */
  subjectsOf: (data: unknown) => readonly Subject[]
}

interface Entry {
  snapshot: Snapshot
  subjectsOf: Source['subjectsOf']
  listeners: Set<() => void>
  reload: () => void
  /** Counts answers that were put in, each of which outdates a load under way. */
  putCount: number
}

const NOTHING_YET: Snapshot = {}
const entries = new Map<string, Entry>()

export const snapshotOf = (key: string): Snapshot => entries.get(key)?.snapshot ?? NOTHING_YET

export const reload = (key: string): void => entries.get(key)?.reload()

/** Takes the answer that a write gave, to spare a load. */
export function put(key: string, data: unknown): void {
  const entry = entries.get(key)
  if (!entry) return
  entry.putCount += 1
  entry.snapshot = { data }
  entry.listeners.forEach((listener) => listener())
}

/** Loads again all that is on screen and depends on one of the subjects; without them, everything. */
export function refresh(subjects?: readonly Subject[]): void {
  for (const entry of entries.values()) {
    const own = entry.subjectsOf(entry.snapshot.data)
    if (!subjects || own.some((subject) => subjects.includes(subject))) entry.reload()
  }
}

/** Keeps one answer loaded for as long as anyone listens. */
export function retain(key: string, source: Source, listener: () => void): () => void {
  const entry = entries.get(key) ?? start(key, source)
  entry.listeners.add(listener)
  return () => {
    entry.listeners.delete(listener)
    if (entry.listeners.size === 0) entries.delete(key)
  }
}

function start(key: string, { subjectsOf, load }: Source): Entry {
  const entry: Entry = {
    snapshot: NOTHING_YET,
    subjectsOf,
    listeners: new Set(),
    putCount: 0,
    reload: createLane(loadAgain, AT_ONCE, (error) => reportError(error), RELOAD_PAUSE_MS).request,
  }

  async function loadAgain(): Promise<void> {
    if (entries.get(key) !== entry) return
    const { putCount } = entry
    const outcome = await toOutcome(load)
    if (entry.putCount !== putCount) {
      entry.reload()
      return
    }
    // What was read stays on screen while the service restarts.
    if (!outcome.ok && outcome.error.code === 'unavailable' && 'data' in entry.snapshot) return
    const next = outcome.ok ? { data: outcome.value } : { error: outcome.error }
    if (JSON.stringify(next) === JSON.stringify(entry.snapshot)) return
    entry.snapshot = next
    entry.listeners.forEach((listener) => listener())
  }

  entries.set(key, entry)
  entry.reload()
  return entry
}

/** Drops every answer, for when another home is shown. */
export function clearCache(): void {
  for (const entry of entries.values()) entry.snapshot = NOTHING_YET
  refresh()
}
