import type { Progress } from '../../../shared/models/status'
import type { Context } from '../context'

export interface ProgressTracker {
  add: (done: { bytes: number; files: number }) => void
  end: () => void
}

const REPORT_EVERY_MS = 100

export function trackProgress(
  context: Context,
  stage: Progress['stage'],
  totalBytes: number,
  totalFiles: number,
): ProgressTracker {
  let progress: Progress = { stage, doneBytes: 0, totalBytes, doneFiles: 0, totalFiles }
  let reportedAtMs = performance.now()
  context.emit({ type: 'progress', progress })
  return {
    add({ bytes, files }) {
      progress = {
        ...progress,
        doneBytes: Math.min(totalBytes, progress.doneBytes + bytes),
        doneFiles: Math.min(totalFiles, progress.doneFiles + files),
      }
      if (performance.now() - reportedAtMs < REPORT_EVERY_MS) return
      reportedAtMs = performance.now()
      context.emit({ type: 'progress', progress })
    },
    end: () => context.emit({ type: 'progress', progress: null }),
  }
}
