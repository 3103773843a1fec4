/** Runs `work` now, or once more after the run under way, however often it is asked meanwhile. */
export function coalesce(work: () => Promise<void>, pauseMs: number): () => void {
  let isRunning = false
  let isWanted = false

  async function drain(): Promise<void> {
    isRunning = true
    try {
      while (isWanted) {
        isWanted = false
        await work()
        await new Promise((resolve) => setTimeout(resolve, pauseMs))
      }
    } finally {
      isRunning = false
    }
  }

  return () => {
    isWanted = true
    if (!isRunning) void drain()
  }
}
