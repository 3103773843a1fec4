import type { NoticeTopic } from '../../../shared/models/conversation'
import type { PullRequest } from '../../../shared/models/pull-request'

export interface Change {
  /** Null when the file is written whole. */
  before: string | null
  after: string
  replacesAll: boolean
}

/** What a call does to one file. */
export interface FileChange {
  path: string
  changes: Change[]
  isDeleted?: boolean
  movedFrom?: string
}

export type TaskStatus = 'pending' | 'in-progress' | 'completed' | 'deleted'

/** What a tool call does, in terms that hold for every agent. */
export type Action =
  /** `folder` is where it runs, if the call names one. */
  | { type: 'command'; command: string; folder?: string }
  /** Waits for more from a command that an earlier result left running. */
  | { type: 'wait'; process: string }
  | { type: 'edit'; files: FileChange[] }
  | { type: 'read'; path: string }
  | { type: 'plan'; plan: string }
  | { type: 'delegate'; brief: string }
  /** Replaces the whole task list. */
  | { type: 'tasks'; tasks: { text: string; status: TaskStatus }[] }
  /** Changes one task, or with a null `id` adds one. Other nulls stay as they were. */
  | { type: 'task'; id: string | null; text: string | null; status: TaskStatus | null }
  /** With `ids`, the answers name their questions by those. */
  | { type: 'ask'; questions: string[]; ids?: string[] }
  | { type: 'other' }

/** What a result says besides its text, where the agent records it. */
export interface ResultDetails {
  /** `refused` by the user or a rule, `skipped` by the agent itself, or `cut-off` at shutdown. */
  stop?: 'refused' | 'skipped' | 'cut-off'
  /** What the user typed when refusing. */
  feedback?: string
  /** The edited file as it was before, with LF line ends. Empty for a new file. */
  original?: string
  /** The id given to a task that was added. */
  taskId?: string
  answers?: Answer[]
  /** The command goes on in the background, under this name. */
  process?: string
  /** How the commands inside a script exited, which the script's own success does not say. */
  innerExit?: 'failed' | 'unknown'
}

/** A command that a script runs, or a file that it patches, as far as its text tells. */
export interface ScriptPart {
  type: 'command' | 'edit'
  /** The command or the path. */
  subject: string
}

export interface Answer {
  question: string
  answer: string
}

export interface Call {
  callId: string
  tool: string
  /** One line: the command, the path or the pattern. */
  summary: string
  action: Action
  /** What a script does besides. */
  furtherActions?: Action[]
  /** For a script, in their order. */
  scriptParts?: ScriptPart[]
  /**
   * The agent's report of a command or patch that has ended, with its result in the same record.
   * It says what a script really did, and overrules what was read from the script's text.
   */
  isReport?: boolean
  input: Record<string, unknown>
}

/**
 * How a prompt was recorded. One typed while the agent works can be there twice, as `queued`
 * and as `absorbed`, in either order.
 */
export type Delivery = 'typed' | 'scripted' | 'queued' | 'absorbed'

export type TitleSource = 'user' | 'generated' | 'summary'

export type ErrorCause = 'usage-limit' | 'context-full' | 'api-error'

export type TranscriptEvent =
  | {
      kind: 'prompt'
      text: string
      delivery: Delivery
      imageCount: number
      approvesPlan?: boolean
      /** The passages that the record marks as pasted, exactly as they stand in `text`. */
      pasted?: string[]
      /** It answers questions that the agent asked without waiting. */
      answers?: Answer[]
    }
  /** `endsTurn` is null where the agent does not record it. */
  | { kind: 'reply'; text: string; endsTurn: boolean | null }
  | { kind: 'thinking'; text: string }
  | ({ kind: 'call' } & Call)
  /** A tool began to run. Its `call` may follow, or may never be written. */
  | ({ kind: 'call-started' } & Call)
  | ({
      kind: 'result'
      callId: string
      text: string
      isError: boolean
      subagentId: string | null
    } & ResultDetails)
  | { kind: 'notice'; topic: Exclude<NoticeTopic, 'error' | 'unavailable'>; text: string }
  | { kind: 'error'; cause: ErrorCause; text: string; resetsAtMs: number | null }
  | { kind: 'compaction'; trigger: string | null }
  | { kind: 'turn-start' }
  /** The user withdrew the latest prompts, and all that followed them. */
  | { kind: 'rewind'; promptCount: number }
  | { kind: 'turn-end'; pendingSubagents: number }
  | { kind: 'exit' }
  /** The conversation goes on as another session, such as one in the background. */
  | { kind: 'continued'; sessionId: string }
  /** A title with `aboutUuid` belongs to whichever session holds that record. */
  | { kind: 'title'; source: TitleSource; text: string; aboutUuid: string | null }

/** Who writes a transcript's prompts. `sessionId` is the session that a subagent works for. */
export type Origin =
  | { by: 'person' | 'script' }
  /** Records before `ownFromOrdinal` are a copy of the parent's. */
  | { by: 'agent'; sessionId: string | null; ownFromOrdinal?: number }

/** One record of a transcript. */
export interface Entry {
  uuid: string | null
  parentUuid: string | null
  atMs: number | null
  cwd: string | null
  branch: string | null
  sessionId: string | null
  agentVersion: string | null
  /** What the agent ran in, such as a terminal or an editor, by the agent's own name for it. */
  client: string | null
  /** Written by a subagent, in its own file or among the session's records. */
  isSubagent: boolean
  /** For an agent that says this once, in a header. A file's first one holds for all of it. */
  origin?: Origin
  /** The record's number, where the agent counts them. */
  ordinal?: number
  /** The session has moved to this folder for good. */
  movedTo?: string
  /** It is the header of a file that goes on from another. */
  hasBase?: boolean
  /** For the start of a turn: whether the turn was copied from another agent's session. */
  isImported?: boolean
  /** The next prompt, if it has this text, was sent by a program. */
  automatedText?: string
  /** When the usage limits that are used up will have reset. Null says that none is. */
  limitResetsAtMs?: number | null
  /** The record's type, if the reader does not know it. */
  unknownType?: string
  /** The text that this record puts in the agent's queue. Its events hold until that is delivered. */
  queued?: string
  /** The text that this record delivers or takes back, which may have been `queued` before. */
  unqueued?: string
  /** The agent has linked the session to this. It says so again from time to time. */
  pullRequest?: PullRequest
  /** The size of the request that this record answers. */
  contextTokens?: number
  /** Always the same for the same record: the mirror finds an event again by its position here. */
  events: TranscriptEvent[]
}
