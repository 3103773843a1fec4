import type { Agent } from '../../../shared/models/session'
import type { JsonObject } from '../system/json'
import type { Environment } from '../system/places'
import type { ProcessClaim } from '../system/processes'
import type { Entry } from './events'

export type FileIdentity =
  | {
      role: 'session'
      sessionId: string
      subagentId: null
      /** Only the file's header tells the two apart. */
      mayBeSubagent?: boolean
      /** An earlier copy, which the agent no longer uses. */
      isSetAside?: boolean
    }
  /** `sessionId` is null where only the file's records name the parent. */
  | { role: 'subagent'; sessionId: string | null; subagentId: string }

/** A prompt from the agent's input history, which outlives transcripts. */
export interface PastPrompt {
  sessionId: string | null
  /** Empty where the history does not say. */
  cwd: string
  atMs: number
  text: string
}

/** A process's own word that it holds a session. */
export interface Registration extends ProcessClaim {
  sessionId: string
  status: 'busy' | 'idle' | 'waiting' | null
  /** In the agent's words. Those for an approval name `permission`. */
  waitingFor: string | null
  /** Known only by holding the transcript open, so it has left the session once it closes that. */
  holdsFile?: boolean
  /** Known by a lock file, whose time is `startedAtMs`. It runs for as long as that is locked. */
  holdsLock?: boolean
}

/** What can be counted on from the version that wrote a transcript. */
export interface Habits {
  /** It has an entry in the registry for as long as it runs. */
  registers: boolean
  /** It writes an exit mark whenever it shuts down in order. */
  marksExit: boolean
  /** It tells the SessionEnd hook the same reason, however it was closed. */
  hasOneExitReason?: boolean
}

/** Another tool's account of how a session's process ended. */
export interface ExitReport {
  hasCrashed: boolean
  atMs: number | null
}

/** A folder with a JSON file for each running process, which a killed one leaves behind. */
export interface ProcessRegistry {
  folder: string
  isEntry: (fileName: string) => boolean
  read: (record: JsonObject) => Registration | null
  habitsOf: (writer: Pick<Entry, 'agentVersion' | 'client'>) => Habits
  report: { pathOf: (sessionId: string) => string; read: (record: JsonObject) => ExitReport | null }
}

/** A folder with a locked file for each open session, which a killed process leaves behind. */
export interface WriterLocks extends Pick<ProcessRegistry, 'folder' | 'habitsOf'> {
  readSessionId: (fileName: string) => string | null
  /** The file that names the background process which runs sessions for the terminals. */
  daemon: { relativePath: string; readPid: (record: JsonObject) => number | null }
}

/** Commands as a program and its arguments. */
export interface Launcher {
  resume: (sessionId: string, note: string | null) => string[]
  start: (prompt: string | null) => string[]
  /** Why the agent will not resume a transcript that lies here. */
  obstacleAt?: (relativePath: string) => string | null
  /** What points the agent at the root that holds a session. Null means: must not be set. */
  variablesFor: (root: string, inherited: Environment) => Record<string, string | null>
}

/** Where in another file a transcript's earlier records are. */
export interface BaseReference {
  fileId: string
  endByteOffset: number
  /** Of the first record that is not part of it. */
  endOrdinal: number
}

/** For an agent whose files can go on from others, without repeating them. */
export interface Lineage {
  readBase: (header: JsonObject) => BaseReference | null
  /** The name by which other files refer to this one. */
  fileId: (relativePath: string) => string | null
}

/** How one agent keeps its sessions. Relative paths start at its root and use `/`. */
export interface TranscriptFormat {
  agent: Agent
  /** The folders that hold every transcript, the one for current sessions first. */
  transcriptsFolders: readonly [string, ...string[]]
  canHoldTranscripts: (relativeFolder: string) => boolean
  identify: (relativePath: string) => FileIdentity | null
  /** Whether a later record may name another folder than the first, to judge by the file's place. */
  mayHaveMoved?: (relativePath: string, firstCwd: string) => boolean
  /** Config folders that a desktop app keeps for the agent, in the system's folder for app data. */
  hostedRoots?: (appDataDir: string) => string[]
  lineage?: Lineage
  /** Files and folders that belong to a session besides its transcripts. They need not exist. */
  companionsOf: (relativePath: string, sessionId: string) => string[]
  /** The companion that holds all of a tool's output, where the recorded text says it was moved. */
  outputFileOf?: (relativePath: string, recordedText: string) => string | null
  /** Tells a record from an object nested in one, when a damaged line is searched for records. */
  isRecord: (value: JsonObject) => boolean
  read: (record: JsonObject) => Entry
  history?: {
    relativePath: string
    /** `readFile` gives a file under the root, for pastes that are stored apart. */
    read: (
      record: JsonObject,
      readFile: (relativePath: string) => string | null,
    ) => PastPrompt | null
    /** A record that `read` turns back into this prompt. */
    toRecord: (prompt: PastPrompt) => JsonObject
  }
  /** A file of JSON lines that names sessions. The last name of each holds. */
  names?: {
    relativePath: string
    read: (record: JsonObject) => { sessionId: string; name: string } | null
  }
  registry?: ProcessRegistry
  writerLocks?: WriterLocks
  /** For an agent with no registry: how the program is called that holds its transcripts open. */
  holderName?: string
  launcher: Launcher
}
