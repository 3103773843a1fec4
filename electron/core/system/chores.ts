import { createLane } from '../../../shared/lane'

/** Work that must not delay an answer, and must not be dropped when the process ends. */
export interface Chores {
  /** A chore replaces a waiting one of the same name. */
  add: (name: string, work: () => Promise<unknown>) => void
  drop: (isDone: (name: string) => boolean) => void
  /** Does at once what waits, and takes no more. Null if there is nothing to wait for. */
  finish: () => Promise<void> | null
}

export function createChores(delayMs: number, onError: (error: unknown) => void): Chores {
  const waiting = new Map<string, () => Promise<unknown>>()
  let isBusy = false

  async function doAll(): Promise<void> {
    isBusy = true
    for (const [name, work] of [...waiting]) if (waiting.delete(name)) await work().catch(onError)
    isBusy = false
  }
  const lane = createLane(doAll, delayMs, onError)

  return {
    add(name, work) {
      waiting.set(name, work)
      lane.request()
    },
    drop(isDone) {
      for (const name of waiting.keys()) if (isDone(name)) waiting.delete(name)
    },
    finish() {
      const closed = lane.close()
      return isBusy || waiting.size > 0 ? closed.then(doAll) : null
    },
  }
}
