import { summaryOf } from './calls'
import type { Call, Entry, ErrorCause, TranscriptEvent } from './events'
import { firstLine } from './first-line'

/** `replied` may be the end of the turn: older agents do not say whether a reply is the last. */
export type Phase = 'none' | 'open' | 'replied' | 'finished' | 'stopped' | 'failed'

export interface OpenCall extends Pick<Call, 'callId' | 'tool' | 'summary'> {
  type: Call['action']['type']
  /** What a script has yet to do, each in one line. */
  scriptParts?: Call['scriptParts']
}

/** Where a transcript's last turn stands, so that an ending needs no second reading. */
export interface Turn {
  phase: Phase
  /** Calls of this turn that have no result. */
  openCalls: OpenCall[]
  /** The agent has said or done something since the prompt. */
  hasBegun: boolean
  error: { cause: ErrorCause; text: string; resetsAtMs: number | null } | null
  /** As last reported. An error that names no time of its own takes this. */
  limitResetsAtMs: number | null
  /** How things stood before a marked turn in which the agent has not been asked anything yet. */
  before: Pick<Turn, 'phase' | 'openCalls' | 'hasBegun' | 'error' | 'atMs'> | null
  /** The session that the conversation went on in. */
  continuedIn: string | null
  /** Subagents that were still working in the background when the turn ended. */
  pendingSubagents: number
  /** The process marked an orderly exit, and no prompt or reply followed. */
  hasExited: boolean
  isScripted: boolean
  /** Its start was marked, so its end will be too. */
  isMarked: boolean
  promptAtMs: number | null
  /** When the phase was last set. */
  atMs: number | null
  /** False in a subagent's file. Otherwise, records of subagents say nothing about this turn. */
  isSessions: boolean
}

export const emptyTurn = (): Turn => ({
  phase: 'none',
  openCalls: [],
  hasBegun: false,
  error: null,
  limitResetsAtMs: null,
  before: null,
  continuedIn: null,
  pendingSubagents: 0,
  hasExited: false,
  isScripted: false,
  isMarked: false,
  promptAtMs: null,
  atMs: null,
  isSessions: false,
})

const MAX_OPEN_CALLS = 20
const MAX_ERROR_CHARS = 600

export function noteTurn(turn: Turn, entry: Entry, event: TranscriptEvent): void {
  if (entry.isSubagent && turn.isSessions) return
  if (!entry.isSubagent && entry.uuid !== null) turn.isSessions = true
  // A report can come long after its turn, and says nothing about that.
  if (entry.events.some((one) => one.kind === 'call' && one.isReport)) return
  if (undoEmptyTurn(turn, event)) return
  noteCalls(turn, event)
  noteDetails(turn, entry, event)
  // A message that waits in the queue has not got past the error.
  if (entry.queued !== undefined && turn.phase === 'failed') return
  const phase = phaseAfter(turn, event)
  if (phase === null) return
  turn.phase = phase
  turn.atMs = entry.atMs ?? turn.atMs
  turn.continuedIn = event.kind === 'continued' ? event.sessionId : null
  if (phase !== 'failed') turn.error = null
  if (phase !== 'open') turn.openCalls = []
}

/**
 * A shell escape or a compaction is a marked turn of its own. It takes up no work, so an earlier
 * error or break stands after it. True if the event ended such a turn.
 */
function undoEmptyTurn(turn: Turn, event: TranscriptEvent): boolean {
  const { phase, openCalls, hasBegun, error, atMs, before } = turn
  if (event.kind === 'turn-start') {
    // A goal is recorded before the turn that it starts.
    const isAsked = phase === 'none' || (phase === 'open' && !hasBegun)
    turn.before = isAsked ? null : { phase, openCalls, hasBegun, error, atMs }
  } else if (event.kind === 'turn-end' && before) {
    Object.assign(turn, before, { before: null })
    return true
  } else if (event.kind === 'compaction') {
    if (before?.error?.cause === 'context-full') turn.before = null
  } else if (event.kind !== 'notice') turn.before = null
  return false
}

/** Null where the event leaves the phase as it is. */
function phaseAfter(turn: Turn, event: TranscriptEvent): Phase | null {
  const isOver = turn.phase === 'finished' || turn.phase === 'stopped' || turn.phase === 'failed'
  switch (event.kind) {
    case 'turn-start':
    case 'prompt':
    case 'thinking':
    case 'call':
    case 'call-started':
      return 'open'
    case 'reply':
      if (turn.isMarked && turn.openCalls.length > 0) return 'open'
      if (event.endsTurn === true) return 'finished'
      if (turn.isMarked) return 'open'
      return event.endsTurn === null && turn.openCalls.length === 0 ? 'replied' : 'open'
    // Results of parallel calls can arrive after an interruption or an error.
    case 'result':
      return isOver ? null : 'open'
    case 'notice':
      if (event.topic === 'interrupt') return 'stopped'
      return event.topic === 'plan' || event.topic === 'brief' ? 'open' : null
    case 'error':
      return 'failed'
    case 'compaction':
      if (turn.error?.cause !== 'context-full') return null
      return event.trigger === 'manual' ? 'finished' : 'open'
    case 'turn-end':
      return turn.phase === 'stopped' || turn.phase === 'failed' ? null : 'finished'
    case 'rewind':
    case 'continued':
      return 'finished'
    case 'exit':
    case 'title':
      return null
  }
}

function noteCalls(turn: Turn, event: TranscriptEvent): void {
  if (event.kind === 'call' || event.kind === 'call-started') {
    const others = turn.openCalls.filter((call) => call.callId !== event.callId)
    turn.openCalls = [...others.slice(-MAX_OPEN_CALLS), toOpenCall(event)]
  } else if (event.kind === 'result' && event.stop !== 'cut-off') {
    turn.openCalls = turn.openCalls.filter((call) => call.callId !== event.callId)
  }
}

function toOpenCall({ callId, tool, summary, action, scriptParts = [] }: Call): OpenCall {
  const parts = scriptParts
    .slice(0, MAX_OPEN_CALLS)
    .map(({ type, subject }) => ({ type, subject: summaryOf(subject) }))
  const [first] = parts
  if (!first) return { callId, tool, summary, type: action.type }
  return { callId, tool, summary: first.subject, type: first.type, scriptParts: parts }
}

function noteDetails(turn: Turn, entry: Entry, event: TranscriptEvent): void {
  switch (event.kind) {
    // A turn without a prompt, such as a compaction, owes no reply.
    case 'turn-start':
    case 'rewind':
      turn.isMarked = true
      turn.hasBegun = true
      turn.openCalls = []
      break
    case 'prompt':
      turn.hasExited = false
      turn.promptAtMs = entry.atMs ?? turn.promptAtMs
      if (event.delivery === 'queued' || event.delivery === 'absorbed') break
      turn.isScripted = event.delivery === 'scripted'
      turn.hasBegun = false
      turn.openCalls = []
      turn.pendingSubagents = 0
      break
    case 'reply':
    case 'thinking':
    case 'call':
    case 'call-started':
      turn.hasExited = false
      turn.hasBegun = true
      break
    case 'error': {
      const { cause, text } = event
      const resetsAtMs = event.resetsAtMs ?? (cause === 'usage-limit' ? turn.limitResetsAtMs : null)
      turn.error = { cause, text: firstLine(text, MAX_ERROR_CHARS), resetsAtMs }
      break
    }
    case 'turn-end':
      turn.pendingSubagents = event.pendingSubagents
      break
    case 'exit':
      turn.hasExited = true
      break
    default:
  }
}
