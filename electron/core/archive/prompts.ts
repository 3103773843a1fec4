import type { Agent } from '../../../shared/models/session'
import { DAY_MS } from '../../../shared/time'
import type { PastPrompt } from '../transcripts/format'
import { hash } from '../transcripts/message-key'
import type { Archive } from './open'
import type { SessionSpan } from './record-kinds'

export interface KeptPrompt extends PastPrompt {
  id: number
  agent: Agent
  sessionId: string
}

const NO_SESSION = 'history-'

/** Older histories name no session. Their prompts are grouped by folder and day. */
export const hasNoSession = (sessionId: string): boolean => sessionId.startsWith(NO_SESSION)

/** A prompt enters the history a little before or after it enters the transcript. */
export const CLOCK_SLACK_MS = 60_000

export function ranAt(span: SessionSpan, { cwd, atMs }: { cwd: string; atMs: number }): boolean {
  if (span.cwd !== cwd || span.startedMs === null || span.endedMs === null) return false
  return atMs >= span.startedMs - CLOCK_SLACK_MS && atMs <= span.endedMs + CLOCK_SLACK_MS
}

export function sessionIdOf({ sessionId, cwd, atMs }: PastPrompt): string {
  return sessionId ?? NO_SESSION + hash(`${cwd} ${Math.floor(atMs / DAY_MS)}`).toString(16)
}

export function keepPrompt(archive: Archive, agent: Agent, prompt: PastPrompt): void {
  archive.run(
    'INSERT OR IGNORE INTO prompts VALUES (NULL, :agent, :sessionId, :cwd, :atMs, :textHash, :text)',
    { ...prompt, agent, sessionId: sessionIdOf(prompt), textHash: hash(prompt.text) },
  )
}

export function promptCounts(archive: Archive): { sessionId: string; count: number }[] {
  return archive.all('SELECT sessionId, count(*) AS count FROM prompts GROUP BY sessionId')
}

export function promptsOf(archive: Archive, sessionId: string): KeptPrompt[] {
  return archive.all('SELECT * FROM prompts WHERE sessionId = ? ORDER BY atMs, id', sessionId)
}

export const promptPlaces = (archive: Archive): Omit<KeptPrompt, 'text'>[] =>
  archive.all('SELECT id, agent, sessionId, cwd, atMs FROM prompts')

/** A prompt that names no session is forgotten with the one that ran there at that time. */
export const isInSpans = (
  prompt: Omit<KeptPrompt, 'text'>,
  spans: readonly SessionSpan[],
): boolean => hasNoSession(prompt.sessionId) && spans.some((span) => ranAt(span, prompt))
