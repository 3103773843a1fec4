/** Runs one kind of work, never twice at once. Requests made meanwhile lead to one more run. */
export interface Lane {
  request: () => void
  /** Drops what is waiting, and resolves when the run in progress is over. */
  close: () => Promise<void>
}

/** As a delay: without even the turn of the event loop that 0 waits for. */
export const AT_ONCE = -1

/** A run starts `delayMs` after its request, and at least `gapMs` after the last run ended. */
export function createLane(
  work: () => void | Promise<void>,
  delayMs: number,
  onError: (error: unknown) => void,
  gapMs = 0,
): Lane {
  let timer: ReturnType<typeof setTimeout> | undefined
  let running: Promise<void> | undefined
  let isWanted = false
  let isClosed = false
  let earliestMs = -Infinity

  function start(): void {
    timer = undefined
    isWanted = false
    running = Promise.resolve()
      .then(work)
      .catch(onError)
      .finally(() => {
        running = undefined
        earliestMs = performance.now() + gapMs
        if (isWanted) request()
      })
  }

  function request(): void {
    isWanted = true
    if (isClosed || running || timer !== undefined) return
    const waitMs = Math.max(delayMs, earliestMs - performance.now())
    if (waitMs < 0) start()
    else timer = setTimeout(start, waitMs)
  }

  return {
    request,
    async close() {
      isClosed = true
      clearTimeout(timer)
      await running
    },
  }
}
