import { recordsOf } from './records'

/** Where and when a session ran. Older prompt histories name no session, and are matched by this. */
export interface SessionSpan {
  cwd: string | null
  startedMs: number | null
  endedMs: number | null
}

/** By session id. A mark keeps the session out, although the agent's own file remains. */
export const forgetMarks = recordsOf<SessionSpan>('forgotten-session')

/** A prompt enters the history a little before or after it enters the transcript. */
export const CLOCK_SLACK_MS = 60_000

export function ranAt(span: SessionSpan, { cwd, atMs }: { cwd: string; atMs: number }): boolean {
  if (span.cwd !== cwd || span.startedMs === null || span.endedMs === null) return false
  return atMs >= span.startedMs - CLOCK_SLACK_MS && atMs <= span.endedMs + CLOCK_SLACK_MS
}
