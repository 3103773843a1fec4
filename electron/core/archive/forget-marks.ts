import type { SessionSpan } from './record-kinds'

/** A prompt enters the history a little before or after it enters the transcript. */
export const CLOCK_SLACK_MS = 60_000

export function ranAt(span: SessionSpan, { cwd, atMs }: { cwd: string; atMs: number }): boolean {
  if (span.cwd !== cwd || span.startedMs === null || span.endedMs === null) return false
  return atMs >= span.startedMs - CLOCK_SLACK_MS && atMs <= span.endedMs + CLOCK_SLACK_MS
}
