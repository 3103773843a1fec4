// A record of Baton's own, which stands in for one of any agent that is lost but for its words.
import { z } from 'zod'
import type { JsonObject } from '../system/json'
import type { Entry, TranscriptEvent } from './events'
import type { TranscriptFormat } from './format'

const TextOrNull = z.string().nullable()

export const SavedProse = z.object({
  kind: z.enum(['prompt', 'reply', 'plan', 'title']),
  text: z.string(),
  atMs: z.number().nullable(),
  cwd: TextOrNull,
  branch: TextOrNull,
  sessionId: TextOrNull,
  /** A subagent wrote it, for `sessionId`. */
  isByAgent: z.boolean(),
  endsTurn: z.boolean(),
})
export type SavedProse = z.infer<typeof SavedProse>

function toEvent({ kind, text, endsTurn }: SavedProse): TranscriptEvent {
  if (kind === 'prompt') return { kind, text, delivery: 'typed', imageCount: 0 }
  if (kind === 'reply') return { kind, text, endsTurn }
  if (kind === 'title') return { kind, text, source: 'generated', aboutUuid: null }
  return { kind: 'notice', topic: 'plan', text }
}

export function withSavedProse(format: TranscriptFormat): TranscriptFormat {
  function read(record: JsonObject): Entry {
    const saved = 'savedProse' in record ? SavedProse.safeParse(record['savedProse']).data : null
    if (!saved) return format.read(record)
    const { atMs, cwd, branch, sessionId, isByAgent, endsTurn } = saved
    return {
      uuid: null,
      parentUuid: null,
      atMs,
      cwd,
      branch,
      sessionId,
      agentVersion: null,
      client: null,
      isSubagent: false,
      ...(isByAgent && { origin: { by: 'agent', sessionId } }),
      events: [
        toEvent(saved),
        ...(endsTurn ? [{ kind: 'turn-end', pendingSubagents: 0 } as const] : []),
      ],
    }
  }
  return { ...format, read }
}
