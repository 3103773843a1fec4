import { mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { CLI_VERSION, type JsonRecord } from './transcript-records'

/** Higher than any process id on Linux and macOS, and Windows gives out no odd ones. */
export const UNUSED_PID = 4_200_001

export interface Registration extends JsonRecord {
  pid: number
  sessionId: string
  cwd: string
  status: 'busy' | 'idle' | 'waiting'
}

/** Writes the entry that Claude Code keeps for a running process, and returns its path. */
export function writeRegistryEntry(claudeDir: string, registration: Registration): string {
  const file = path.join(claudeDir, 'sessions', `${registration.pid}.json`)
  const usual = { startedAt: Date.now(), version: CLI_VERSION, kind: 'interactive' }
  mkdirSync(path.dirname(file), { recursive: true })
  writeFileSync(file, JSON.stringify({ ...usual, entrypoint: 'cli', ...registration }))
  return file
}
