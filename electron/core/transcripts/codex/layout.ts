import type { FileIdentity } from '../format'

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
