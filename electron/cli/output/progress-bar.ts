import { formatNumber, formatSize } from '../../../shared/format/amount'
import { STAGE_LABELS } from '../../../shared/format/status'
import type { Progress } from '../../../shared/models/status'

interface Screen {
  isTTY?: boolean
  columns?: number
  write: (text: string) => unknown
}

const QUIET_MS = 200
const REDRAW_MS = 80
const CELLS = 24
const CLEAR_LINE = '\r\x1b[2K'

/** Draws only on a terminal, and only once the work has gone on long enough to notice. */
export function createProgressBar(screen: Screen): { show: (progress: Progress | null) => void } {
  let nextDrawAt = Date.now() + QUIET_MS
  let isDrawn = false
  return {
    show(progress) {
      if (progress === null) {
        if (isDrawn) screen.write(CLEAR_LINE)
        isDrawn = false
      } else if (screen.isTTY && Date.now() >= nextDrawAt) {
        screen.write(CLEAR_LINE + describe(progress).slice(0, (screen.columns || 80) - 1))
        nextDrawAt = Date.now() + REDRAW_MS
        isDrawn = true
      }
    },
  }
}

function describe({ stage, doneBytes, totalBytes, doneFiles, totalFiles }: Progress): string {
  const filled = Math.round(CELLS * Math.min(1, doneBytes / (totalBytes || 1)))
  const bar = '█'.repeat(filled).padEnd(CELLS, '░')
  const size = `${formatSize(doneBytes)} of ${formatSize(totalBytes)}`
  const files = `${formatNumber(doneFiles)} of ${formatNumber(totalFiles)} files`
  return `${STAGE_LABELS[stage]} ${bar} ${size} · ${files}`
}
