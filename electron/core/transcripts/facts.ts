import type { PullRequest } from '../../../shared/models/pull-request'
import type { Entry, Origin, TranscriptEvent } from './events'
import { firstLine } from './first-line'
import { type LooseEnds, noLooseEnds, noteLooseEnds } from './loose-ends'
import { hash, recordKey } from './message-key'
import type { QueuedMessage } from './queue'
import { MAX_TITLE_CHARS, noteOpening, type Titles } from './title'
import { emptyTurn, noteTurn, type Turn } from './turn'
import { countUnknown, type UnknownTypes } from './unknown-types'

/** What is known of a transcript so far. Plain data, stored with the offset it was read to. */
export interface Facts {
  /** The first one recorded, since a `cd` changes later ones, until the session itself moves. */
  cwd: string | null
  /** The id that its records carry, which for a subagent is the parent's. */
  recordedSessionId: string | null
  origin: Origin | null
  /** When this file took over from the one that it goes on from. */
  tookOverAtMs: number | null
  /** The agent no longer uses this file. */
  isSetAside: boolean
  /** All its turns were copied from another agent's session. */
  isImportedOnly: boolean
  /** Every branch recorded, the latest last. */
  branches: string[]
  /** This and the client are those of the latest record. */
  agentVersion: string | null
  client: string | null
  startedAtMs: number | null
  endedAtMs: number | null
  activeMs: number
  /** Prompts, replies, calls and results. A file with none is not a session. */
  exchangeCount: number
  promptCount: number
  toolCallCount: number
  editCount: number
  toolErrorCount: number
  compactionCount: number
  /** At the latest reply of the main thread. */
  contextTokens: number | null
  titles: Titles
  /** Summaries by the record they describe, which may be in another session. */
  unclaimedSummaries: Record<string, string>
  /** Prompts of this turn that may yet be recorded a second time. */
  midTurnPrompts: { textHash: number; delivery: 'queued' | 'absorbed' }[]
  queue: QueuedMessage[]
  /** Of the text of a prompt that was announced as a program's. */
  automatedHash: number | null
  unknownTypes: UnknownTypes
  /** How many prompts an earlier version of Baton counted up to that time. Dismissals name that count. */
  formerCount?: { promptCount: number; untilMs: number }
  /** The latest that it was linked to, and the branch that it was first linked on. Left out if none. */
  pullRequest?: PullRequest & { branch: string | null }
  turn: Turn
  looseEnds: LooseEnds
  /** The secrets that it gives away, to hide them where they stand bare. Left out if none. */
  secrets?: string[]
}

export const emptyFacts = (): Facts => ({
  cwd: null,
  recordedSessionId: null,
  origin: null,
  tookOverAtMs: null,
  isSetAside: false,
  isImportedOnly: false,
  branches: [],
  agentVersion: null,
  client: null,
  startedAtMs: null,
  endedAtMs: null,
  activeMs: 0,
  exchangeCount: 0,
  promptCount: 0,
  toolCallCount: 0,
  editCount: 0,
  toolErrorCount: 0,
  compactionCount: 0,
  contextTokens: null,
  titles: {},
  unclaimedSummaries: {},
  midTurnPrompts: [],
  queue: [],
  automatedHash: null,
  unknownTypes: {},
  turn: emptyTurn(),
  looseEnds: noLooseEnds(),
})

const LONGEST_ACTIVE_PAUSE_MS = 30 * 60_000
const MAX_REMEMBERED = 100

export function noteEntry(facts: Facts, entry: Entry): void {
  facts.cwd = entry.movedTo ?? facts.cwd ?? entry.cwd
  if (entry.hasBase) facts.tookOverAtMs ??= entry.atMs
  facts.isImportedOnly = entry.isImported ?? facts.isImportedOnly
  facts.recordedSessionId ??= entry.sessionId
  facts.agentVersion = entry.agentVersion ?? facts.agentVersion
  facts.client = entry.client ?? facts.client
  if (!entry.isSubagent && entry.contextTokens) facts.contextTokens = entry.contextTokens
  if (entry.limitResetsAtMs !== undefined) facts.turn.limitResetsAtMs = entry.limitResetsAtMs
  if (entry.automatedText !== undefined) facts.automatedHash = hash(entry.automatedText)
  // The agent repeats the link, also after it has moved to another branch.
  if (entry.pullRequest && entry.pullRequest.url !== facts.pullRequest?.url)
    facts.pullRequest = { ...entry.pullRequest, branch: facts.branches.at(-1) ?? null }
  if (entry.unknownType) countUnknown(facts.unknownTypes, entry.unknownType, facts.agentVersion)
  const { branch, uuid } = entry
  if (branch !== null && branch !== facts.branches.at(-1)) {
    const others = facts.branches.filter((known) => known !== branch)
    facts.branches = [...others.slice(-MAX_REMEMBERED), branch]
  }
  if (uuid !== null && Object.hasOwn(facts.unclaimedSummaries, uuid)) {
    facts.titles.summary = facts.unclaimedSummaries[uuid]
  }
}

/** Turns a prompt that was announced as a program's into a notice. */
export function unlessAutomated(facts: Facts, event: TranscriptEvent): TranscriptEvent {
  if (event.kind !== 'prompt' || facts.automatedHash === null) return event
  const isAutomated = facts.automatedHash === hash(event.text)
  facts.automatedHash = null
  return isAutomated ? { kind: 'notice', topic: 'context', text: event.text } : event
}

/** True for the second record of a prompt that was typed while the agent worked. */
export function isEcho(facts: Facts, entry: Entry, event: TranscriptEvent): boolean {
  if (event.kind === 'turn-end') facts.midTurnPrompts = []
  if (event.kind !== 'prompt' || entry.queued !== undefined) return false
  const { delivery } = event
  if (delivery !== 'queued' && delivery !== 'absorbed') return false
  const textHash = hash(event.text)
  const twin = facts.midTurnPrompts.findIndex(
    (earlier) => earlier.textHash === textHash && earlier.delivery !== delivery,
  )
  facts.midTurnPrompts =
    twin >= 0
      ? facts.midTurnPrompts.toSpliced(twin, 1)
      : [...facts.midTurnPrompts.slice(-MAX_REMEMBERED), { textHash, delivery }]
  return twin >= 0
}

export function noteTitle(
  facts: Facts,
  { source, text, aboutUuid }: Extract<TranscriptEvent, { kind: 'title' }>,
  hasKey: (key: number) => boolean,
): void {
  const title = firstLine(text, MAX_TITLE_CHARS)
  if (title === '') return
  if (aboutUuid === null || hasKey(recordKey(aboutUuid))) facts.titles[source] = title
  else if (Object.keys(facts.unclaimedSummaries).length < MAX_REMEMBERED) {
    facts.unclaimedSummaries[aboutUuid] = title
  }
}

/** Counts an event. Call it once for each: repeats and echoes are left out first. */
export function noteEvent(facts: Facts, entry: Entry, event: TranscriptEvent): void {
  if (entry.atMs !== null) noteTime(facts, entry.atMs)
  noteTurn(facts.turn, entry, event)
  noteLooseEnds(facts.looseEnds, event)
  switch (event.kind) {
    case 'prompt':
      facts.promptCount++
      facts.exchangeCount++
      break
    case 'call':
      facts.toolCallCount++
      facts.exchangeCount++
      if (event.action.type === 'edit') facts.editCount++
      break
    case 'result':
      facts.exchangeCount++
      if (event.isError) facts.toolErrorCount++
      break
    case 'reply':
      facts.exchangeCount++
      break
    case 'compaction':
      facts.compactionCount++
      break
    default:
  }
  noteOpening(facts, entry, event)
}

/** Times are not always in file order. */
function noteTime(facts: Facts, atMs: number): void {
  const pauseMs = atMs - (facts.endedAtMs ?? atMs)
  if (pauseMs > 0 && pauseMs <= LONGEST_ACTIVE_PAUSE_MS) facts.activeMs += pauseMs
  facts.startedAtMs = Math.min(facts.startedAtMs ?? atMs, atMs)
  facts.endedAtMs = Math.max(facts.endedAtMs ?? atMs, atMs)
}
