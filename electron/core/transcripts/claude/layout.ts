import type { FileIdentity } from '../format'

// projects/<folder>/<session>.jsonl
// projects/<folder>/agent-<id>.jsonl                       (2.0)
// projects/<folder>/<session>/subagents/…/agent-<id>.jsonl (2.1)

const MAX_FOLDER_DEPTH = 6

export function canHoldTranscripts(relativeFolder: string): boolean {
  const parts = relativeFolder.split('/')
  if (parts[0] !== 'projects' || parts.length > MAX_FOLDER_DEPTH) return false
  return parts.length <= 3 || parts[3] === 'subagents'
}

export function identify(relativePath: string): FileIdentity | null {
  const parts = relativePath.split('/')
  const name = /^([^.].*)\.jsonl$/.exec(parts.at(-1) ?? '')?.[1]
  if (name === undefined || parts[0] !== 'projects') return null
  const subagentId = /^agent-(.+)/.exec(name)?.[1]
  if (parts.length === 3) {
    if (subagentId !== undefined) return { role: 'subagent', sessionId: null, subagentId }
    return { role: 'session', sessionId: name, subagentId: null }
  }
  if (parts[3] !== 'subagents' || subagentId === undefined) return null
  return { role: 'subagent', sessionId: parts[2] ?? null, subagentId }
}

export function companionsOf(relativePath: string, sessionId: string): string[] {
  return [
    relativePath.replace(/\.jsonl$/, ''),
    `tasks/${sessionId}`,
    `file-history/${sessionId}`,
    `todos/${sessionId}-agent-${sessionId}.json`,
  ]
}
