import type { Agent } from '../../../shared/models/session'
import type { Places } from '../system/places'
import type { Entry } from './events'
import type { JsonObject } from './json'

export type FileIdentity =
  | { role: 'session'; sessionId: string; subagentId: null }
  /** `sessionId` is null where only the file's records name the parent. */
  | { role: 'subagent'; sessionId: string | null; subagentId: string }

/** A prompt from the agent's input history, which outlives transcripts. */
export interface PastPrompt {
  sessionId: string | null
  cwd: string
  atMs: number
  text: string
}

/** How one agent keeps its sessions. Relative paths start at its root and use `/`. */
export interface TranscriptFormat {
  agent: Agent
  rootIn: (places: Places) => string
  /** The folder that holds every transcript. */
  transcriptsFolder: string
  canHoldTranscripts: (relativeFolder: string) => boolean
  identify: (relativePath: string) => FileIdentity | null
  /** Files and folders that belong to a session besides its transcripts. They need not exist. */
  companionsOf: (relativePath: string, sessionId: string) => string[]
  /** Tells a record from an object nested in one, when a damaged line is searched for records. */
  isRecord: (value: JsonObject) => boolean
  read: (record: JsonObject) => Entry
  history: {
    relativePath: string
    /** `readFile` gives a file under the root, for pastes that are stored apart. */
    read: (
      record: JsonObject,
      readFile: (relativePath: string) => string | null,
    ) => PastPrompt | null
    /** A record that `read` turns back into this prompt. */
    toRecord: (prompt: PastPrompt) => JsonObject
  }
}
