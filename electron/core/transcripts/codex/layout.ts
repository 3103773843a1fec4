import { asNumber, asObject, asText } from '../../system/json'
import type { FileIdentity, Lineage } from '../format'

// sessions/YYYY/MM/DD/rollout-<time>-<thread>[_<rollout>].jsonl[.zst]
// archived_sessions/rollout-…

export const ARCHIVE_FOLDER = 'archived_sessions'
export const TRANSCRIPTS_FOLDERS: [string, string] = ['sessions', ARCHIVE_FOLDER]

const MAX_FOLDER_DEPTH = 4
const ROLLOUT_NAME =
  /^rollout-(?:\d{4}-\d\d-\d\d(?:T\d\d-\d\d-\d\d)?-)?([^_.]+).*\.jsonl(?:\.zst)?$/

export function canHoldTranscripts(relativeFolder: string): boolean {
  const parts = relativeFolder.split('/')
  return TRANSCRIPTS_FOLDERS.includes(parts[0] ?? '') && parts.length <= MAX_FOLDER_DEPTH
}

export function identify(relativePath: string): FileIdentity | null {
  const parts = relativePath.split('/')
  const sessionId = ROLLOUT_NAME.exec(parts.pop() ?? '')?.[1]
  if (sessionId === undefined || !canHoldTranscripts(parts.join('/'))) return null
  return { role: 'session', sessionId, subagentId: null, mayBeSubagent: true }
}

/** Editing an earlier prompt starts a new rollout of the thread, and forking starts a new thread. */
export const lineage: Lineage = {
  readBase(header) {
    const base = asObject(asObject(header['payload'])['history_base'])
    // In spite of its name this is a rollout's id, which for a thread's first is the thread's.
    const fileId = asText(base['thread_id'])
    if (fileId === null) return null
    return {
      fileId,
      endByteOffset: asNumber(base['end_byte_offset']) ?? 0,
      endOrdinal: asNumber(base['end_ordinal_exclusive']) ?? Infinity,
    }
  },

  fileId(relativePath) {
    const threadId = identify(relativePath)?.sessionId ?? null
    return threadId && (/_([^_./]+)\.jsonl[^/]*$/.exec(relativePath)?.[1] ?? threadId)
  },
}
