import type { FileIdentity } from '../format'

// projects/<folder>/<session>.jsonl
// projects/<folder>/<session>.orphaned-<time>-<id>.jsonl   (an earlier copy, set aside)
// projects/<folder>/agent-<id>.jsonl                       (2.0)
// projects/<folder>/<session>/subagents/…/agent-<id>.jsonl (2.1)

const MAX_FOLDER_DEPTH = 6
const SET_ASIDE = /^([^.]+)\.[a-z]+-\d/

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
    const setAsideId = SET_ASIDE.exec(name)?.[1]
    if (setAsideId === undefined) return { role: 'session', sessionId: name, subagentId: null }
    return { role: 'session', sessionId: setAsideId, subagentId: null, isSetAside: true }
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

const MAX_FOLDER_CHARS = 200

/** The folder under `projects/` in which Claude Code keeps the sessions that started in `cwd`. */
export function transcriptFolderName(cwd: string): string {
  const name = cwd.replace(/[^A-Za-z0-9]/g, '-')
  if (name.length <= MAX_FOLDER_CHARS) return name
  let hash = 0
  for (let at = 0; at < cwd.length; at++) hash = (Math.imul(hash, 31) + cwd.charCodeAt(at)) | 0
  return `${name.slice(0, MAX_FOLDER_CHARS)}-${Math.abs(hash).toString(36)}`
}

/** A session that moves takes its transcript along, into the folder for its new place. */
export const mayHaveMoved = (relativePath: string, firstCwd: string): boolean =>
  relativePath.split('/')[1] !== transcriptFolderName(firstCwd)

/** Tells the folders under `projects/` that can hold sessions started in `cwd` or below it. */
export function mayHoldSessionsIn(cwd: string): (folderName: string) => boolean {
  const start = `${transcriptFolderName(cwd).slice(0, MAX_FOLDER_CHARS)}-`.toLowerCase()
  return (folderName) => `${folderName}-`.toLowerCase().startsWith(start)
}

const MOVED_OUTPUT = /^<persisted-output>\n[^\n]{0,1000}[\\/]tool-results[\\/]([\w-]+\.\w+)\n/

/** Only the name is taken from the text, so a transcript cannot point outside its own folder. */
export function outputFileOf(relativePath: string, recordedText: string): string | null {
  const name = MOVED_OUTPUT.exec(recordedText)?.[1]
  if (name === undefined) return null
  const sessionFolder = relativePath
    .split('/')
    .slice(0, 3)
    .join('/')
    .replace(/\.jsonl$/, '')
  return `${sessionFolder}/tool-results/${name}`
}
