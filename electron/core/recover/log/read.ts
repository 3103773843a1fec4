import type { ByteSource } from '../../system/byte-source'
import type { Call, Entry } from '../../transcripts/events'
import type { TranscriptFormat } from '../../transcripts/format'
import { type Message, readMessages } from '../../transcripts/messages'
import { callStep, headAndTail, noteResult } from './calls'
import { Rewinds } from './rewinds'
import type { CallStep, EditStep, Place, SessionLog, Step } from './steps'

/** A session's own file (`subagent` null), or one of its subagents'. */
export interface TranscriptFile {
  subagent: string | null
  /** Null for a file that is gone. */
  open: () => ByteSource | null
}

const MAX_TEXT_CHARS = 8000

/** Reads each file once. */
export async function readSessionLog(
  format: TranscriptFormat,
  files: readonly TranscriptFile[],
): Promise<SessionLog> {
  const log: SessionLog = { steps: [], subagents: [], edits: [] }
  for (const { subagent, open } of files) {
    const reader = new StepReader(subagent)
    const source = open()
    if (source === null) continue
    try {
      await readMessages(format, source, {
        entry: (entry) => reader.rewinds.noteEntry(entry),
        message: (message) => reader.read(message),
      })
    } finally {
      source.close()
    }
    if (subagent === null) log.steps = reader.steps
    const delegated = subagent === null ? reader.inlineSubagentSteps : reader.steps
    if (delegated.length > 0) log.subagents.push({ id: subagent, steps: delegated })
    log.edits = log.edits.concat(reader.edits)
  }
  return { ...log, edits: inTimeOrder(log.edits) }
}

/** A clock can step back, so within one file the order of the records decides. */
function inTimeOrder(edits: EditStep[]): EditStep[] {
  const latestMs = new Map<string | null, number>()
  const timed = edits.map((edit) => {
    const atMs = Math.max(edit.atMs ?? 0, latestMs.get(edit.anchor.subagent) ?? 0)
    latestMs.set(edit.anchor.subagent, atMs)
    return { edit, atMs }
  })
  return timed.sort((a, b) => a.atMs - b.atMs).map(({ edit }) => edit)
}

class StepReader {
  readonly steps: Step[] = []
  readonly inlineSubagentSteps: Step[] = []
  readonly edits: EditStep[] = []
  readonly rewinds = new Rewinds()

  private readonly subagent: string | null
  private readonly calls = new Map<string, CallStep>()
  private latestMs: number | null = null
  private cwd: string | null = null
  private wasInterrupted = false

  constructor(subagent: string | null) {
    this.subagent = subagent
  }

  read({ seq, entry, event }: Message): void {
    this.latestMs = entry.atMs ?? this.latestMs
    this.cwd = entry.cwd ?? this.cwd
    const place = { anchor: { subagent: this.subagent, seq }, atMs: this.latestMs }
    const add = (step: Step): void => void this.stepsFor(entry).push(step)
    const kept = (text: string): string => headAndTail(text, MAX_TEXT_CHARS)
    switch (event.kind) {
      case 'prompt': {
        const isMidTurn = event.delivery === 'queued' || event.delivery === 'absorbed'
        if (!isMidTurn) this.dropFrom(this.rewinds.replacedBy(entry, seq))
        const isInterjection = isMidTurn || this.wasInterrupted
        add({ kind: 'prompt', ...place, text: kept(event.text), isInterjection })
        this.wasInterrupted = false
        break
      }
      case 'reply':
        add({ kind: 'reply', ...place, text: kept(event.text), endsTurn: event.endsTurn })
        break
      case 'call':
      case 'call-started':
        this.noteCall(event, place, entry, event.kind === 'call')
        break
      case 'result': {
        const step = this.calls.get(event.callId)
        if (step) noteResult(step, event)
        if (event.feedback === undefined) break
        const said = { ...place, anchor: step?.anchor ?? place.anchor, text: kept(event.feedback) }
        this.steps.push({ kind: 'prompt', ...said, isInterjection: true })
        break
      }
      case 'notice':
        this.wasInterrupted ||= event.topic === 'interrupt'
        if (event.topic === 'summary') add({ kind: 'summary', ...place, text: kept(event.text) })
        if (event.topic !== 'plan') break
        add({ kind: 'plan', ...place, text: kept(event.text), callId: '', outcome: 'succeeded' })
        break
      case 'compaction':
        add({ kind: 'compaction', ...place })
        break
      default:
    }
  }

  private stepsFor({ isSubagent }: Entry): Step[] {
    return isSubagent && this.subagent === null ? this.inlineSubagentSteps : this.steps
  }

  /** A call is recorded when it starts and when it is written, in either order or only once. */
  private noteCall(call: Call, place: Place, entry: Entry, isWritten: boolean): void {
    const known = call.callId === '' ? undefined : this.calls.get(call.callId)
    if (known) {
      if (isWritten) Object.assign(known, place)
      return
    }
    const step = callStep(call, place, this.cwd)
    if (step === null) return
    this.calls.set(call.callId, step)
    this.stepsFor(entry).push(step)
    if (step.kind === 'edit') this.edits.push(step)
  }

  private dropFrom(seq: number | null): void {
    if (seq === null) return
    const start = this.steps.findLastIndex(({ anchor }) => anchor.seq === seq)
    for (const step of start < 0 ? [] : this.steps.splice(start)) {
      if (step.kind === 'edit') step.isRewound = true
    }
  }
}
