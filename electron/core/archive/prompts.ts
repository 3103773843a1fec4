import type { Agent } from '../../../shared/models/session'
import { DAY_MS } from '../../../shared/time'
import type { PastPrompt } from '../transcripts/format'
import { hash } from '../transcripts/message-key'
import type { Archive } from './open'

export interface KeptPrompt extends PastPrompt {
  id: number
  agent: Agent
  sessionId: string
}

const NO_SESSION = 'history-'

/** Older histories name no session. Their prompts are grouped by folder and day. */
export const hasNoSession = (sessionId: string): boolean => sessionId.startsWith(NO_SESSION)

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

export function removePrompt(archive: Archive, id: number): void {
  archive.run('DELETE FROM prompts WHERE id = ?', id)
}
