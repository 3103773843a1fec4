import { attempt } from './attempt'

// Drafts save themselves. Writes go out one at a time, in the order in which the user made them.

const TYPING_REST_MS = 400

type Write = () => Promise<unknown>

let last: Promise<unknown> = Promise.resolve()
let waiting: { write: Write; timer: number } | null = null

/** Writes after all that came before. Rejects if this write fails. */
export function saveNow(write: Write): Promise<unknown> {
  const done = allSaved().then(write)
  last = Promise.allSettled([done])
  return done
}

/** Writes once typing rests, unless a newer text takes its place. */
export function saveSoon(write: Write): void {
  clearTimeout(waiting?.timer)
  waiting = { write, timer: window.setTimeout(() => void allSaved(), TYPING_REST_MS) }
  window.addEventListener('beforeunload', saveWaiting)
}

function saveWaiting(): void {
  if (!waiting) return
  const { write, timer } = waiting
  waiting = null
  clearTimeout(timer)
  attempt(() => saveNow(write))
}

/** Sends what still waits, and resolves when every write has ended. */
export function allSaved(): Promise<unknown> {
  saveWaiting()
  return last
}
