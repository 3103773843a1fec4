/** Runs one kind of work, never twice at once. Requests made meanwhile lead to one more run. */
export interface Lane {
  request: () => void
  /** Drops what is waiting, and resolves when the run in progress is over. */
  close: () => Promise<void>
}

export function createLane(
  work: () => void | Promise<void>,
  delayMs: number,
  onError: (error: unknown) => void,
): Lane {
  let timer: NodeJS.Timeout | undefined
  let running: Promise<void> | undefined
  let isWanted = false
  let isClosed = false

  function start(): void {
    timer = undefined
    isWanted = false
    running = Promise.resolve()
      .then(work)
      .catch(onError)
      .finally(() => {
        running = undefined
        if (isWanted) request()
      })
  }

  function request(): void {
    isWanted = true
    if (!isClosed && !running) timer ??= setTimeout(start, delayMs)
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
