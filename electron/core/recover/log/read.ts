import type { PullRequest } from '../../../../shared/models/pull-request'
import type { ByteSource } from '../../system/byte-source'
import type { Answer, Call, Entry } from '../../transcripts/events'
import type { TranscriptFormat } from '../../transcripts/format'
import { type Message, readMessages } from '../../transcripts/messages'
import { withoutOwnPrompt } from '../../transcripts/own-prompts'
import { Rewinds } from '../../transcripts/rewinds'
import { callSteps, headAndTail, noteResult, openedPullRequest } from './calls'
import { ScriptSteps } from './scripts'
import {
  type CallStep,
  type EditStep,
  type Place,
  type SessionLog,
  type Step,
  stepsOfKind,
} from './steps'

/** A session's own file (`subagent` null), or one of its subagents'. */
export interface TranscriptFile {
  subagent: string | null
  /** Null for a file that is gone. */
  open: () => ByteSource | null
}

/** By address. */
type PullRequests = Map<string, Place & { pullRequest: PullRequest }>

const MAX_TEXT_CHARS = 8000

/** Reads each file once. */
export async function readSessionLog(
  format: TranscriptFormat,
  files: readonly TranscriptFile[],
): Promise<SessionLog> {
  const log: SessionLog = { steps: [], subagents: [], edits: [] }
  const pullRequests: PullRequests = new Map()
  const earlierCalls = new Set<string>()
  for (const { subagent, open } of files) {
    const reader = new StepReader(subagent, earlierCalls, pullRequests)
    const source = open()
    if (source === null) continue
    try {
      await readMessages(format, source, {
        entry: (entry) => reader.noteEntry(entry),
        message: (message) => reader.read(message),
        withdraw: (seq) => reader.withdraw(seq),
      })
    } finally {
      source.close()
    }
    for (const callId of reader.calls.keys()) earlierCalls.add(callId)
    if (subagent === null) {
      log.steps = reader.steps
      log.rewound = reader.rewound
      log.branches = reader.branches
    }
    const delegated = subagent === null ? reader.inlineSubagentSteps : reader.steps
    if (delegated.length > 0) log.subagents.push({ id: subagent, steps: delegated })
    log.edits = log.edits.concat(reader.edits)
  }
  return { ...log, edits: inTimeOrder(log.edits), pullRequests: [...pullRequests.values()] }
}

/** A clock can step back, so within one file the order of the records decides. */
export function inTimeOrder(edits: EditStep[]): EditStep[] {
  const latestMs = new Map<string | null, number>()
  const timed = edits.map((edit) => {
    const atMs = Math.max(edit.atMs ?? 0, latestMs.get(edit.anchor.subagent) ?? 0)
    latestMs.set(edit.anchor.subagent, atMs)
    return { edit, atMs }
  })
  return timed.sort((a, b) => a.atMs - b.atMs).map(({ edit }) => edit)
}

function remove(steps: Step[], step: Step): void {
  const at = steps.lastIndexOf(step)
  if (at >= 0) steps.splice(at, 1)
}

class StepReader {
  readonly steps: Step[] = []
  readonly inlineSubagentSteps: Step[] = []
  readonly edits: EditStep[] = []
  readonly rewound: NonNullable<SessionLog['rewound']> = []
  readonly branches: NonNullable<SessionLog['branches']> = []
  readonly calls = new Map<string, CallStep[]>()

  private readonly subagent: string | null
  /** A subagent's file can open with a copy of its parent's history. */
  private readonly inheritedCalls: ReadonlySet<string>
  private readonly rewinds = new Rewinds()
  private readonly scripts = new ScriptSteps()
  /** The commands that went on in the background, and the calls that wait for them. */
  private readonly processes = new Map<string, CallStep[]>()
  private readonly waits = new Map<string, string>()
  private latestMs: number | null = null
  private latestSeq = 0
  private cwd: string | null = null
  private readonly pullRequests: PullRequests

  constructor(
    subagent: string | null,
    inheritedCalls: ReadonlySet<string>,
    pullRequests: PullRequests,
  ) {
    this.pullRequests = pullRequests
    this.subagent = subagent
    this.inheritedCalls = inheritedCalls
  }

  noteEntry(entry: Entry): void {
    this.cwd = entry.cwd ?? this.cwd
    if (entry.branch !== null && entry.branch !== this.branches.at(-1)?.branch) {
      const anchor = { subagent: this.subagent, seq: this.latestSeq + 1 }
      this.branches.push({ anchor, atMs: entry.atMs, branch: entry.branch })
    }
    this.rewinds.noteEntry(entry)
    this.notePullRequest(entry.pullRequest)
  }

  read(message: Message): void {
    const { seq, entry, event } = message
    this.latestSeq = seq
    this.latestMs = entry.atMs ?? this.latestMs
    const place = { anchor: { subagent: this.subagent, seq }, atMs: this.latestMs }
    this.dropFrom(this.rewinds.noteMessage(message), place)
    const add = (step: Step): void => void this.stepsFor(entry).push(step)
    const kept = (text: string): string => headAndTail(text, MAX_TEXT_CHARS)
    switch (event.kind) {
      case 'prompt': {
        if (event.answers) return this.noteAnswers(event.answers, place)
        const { isMidTurn } = this.rewinds
        const plan = event.approvesPlan && stepsOfKind(this.steps, 'plan').at(-1)
        if (plan) plan.outcome = 'succeeded'
        const said = withoutOwnPrompt(event.text) ?? { text: withPastesTagged(event) }
        if (said.text !== '' || event.imageCount > 0)
          add({ kind: 'prompt', ...place, ...said, text: kept(said.text), isMidTurn })
        break
      }
      case 'reply':
        // A plan is shown as a reply too, and has its own step.
        if (entry.events.some(({ kind }) => kind === 'call-started')) break
        add({ kind: 'reply', ...place, text: kept(event.text), endsTurn: event.endsTurn })
        break
      case 'call':
      case 'call-started':
        this.noteCall(event, place, entry, event.kind === 'call')
        break
      case 'result': {
        const steps = this.stepsAnsweredBy(event.callId)
        for (const step of steps) {
          noteResult(step, event, this.latestMs)
          this.notePullRequest(openedPullRequest(step, event))
        }
        if (event.process !== undefined) this.processes.set(event.process, steps)
        if (event.feedback === undefined) break
        const said = {
          ...place,
          anchor: steps[0]?.anchor ?? place.anchor,
          text: kept(event.feedback),
        }
        this.steps.push({ kind: 'prompt', ...said, isMidTurn: true })
        break
      }
      case 'notice':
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

  withdraw(seq: number): void {
    const at = this.steps.findLastIndex(({ anchor }) => anchor.seq === seq)
    if (at >= 0) this.steps.splice(at, 1)
  }

  private notePullRequest(pullRequest: PullRequest | null | undefined): void {
    if (!pullRequest || this.pullRequests.has(pullRequest.url)) return
    const anchor = { subagent: this.subagent, seq: this.latestSeq }
    this.pullRequests.set(pullRequest.url, { anchor, atMs: this.latestMs, pullRequest })
  }

  private stepsAnsweredBy(callId: string): CallStep[] {
    const process = this.waits.get(callId)
    return (process === undefined ? this.calls.get(callId) : this.processes.get(process)) ?? []
  }

  private stepsFor({ isSubagent }: Entry): Step[] {
    return isSubagent && this.subagent === null ? this.inlineSubagentSteps : this.steps
  }

  /** A call is recorded when it starts and when it is written, in either order or only once. */
  private noteCall(call: Call, place: Place, entry: Entry, isWritten: boolean): void {
    const known = call.callId === '' ? undefined : this.calls.get(call.callId)
    if (known) {
      for (const step of isWritten ? known : []) Object.assign(step, place)
      return
    }
    if (call.callId !== '' && this.inheritedCalls.has(call.callId)) return
    if (call.action.type === 'wait') this.waits.set(call.callId, call.action.process)
    const overruled = call.isReport ? this.scripts.overrule(call.action) : null
    const anchor = overruled?.foreseenBy.anchor ?? place.anchor
    const steps = callSteps(call, { ...place, anchor }, this.cwd)
    if (steps.length > 0) this.calls.set(call.callId, steps)
    this.scripts.add(call, steps)
    const all = this.stepsFor(entry)
    // A report goes before what its script has yet to do.
    const at = overruled ? all.lastIndexOf(overruled.foreseenBy) : -1
    all.splice(at < 0 ? all.length : at, 0, ...steps)
    this.edits.push(...stepsOfKind(steps, 'edit'))
    for (const step of overruled?.replaced ?? []) {
      remove(all, step)
      remove(this.edits, step)
    }
  }

  /** They come as a message of their own, at any time after the questions. */
  private noteAnswers(given: Answer[], place: Place): void {
    const answers = new Map(given.map(({ question, answer }) => [question, answer]))
    this.steps.push({
      kind: 'ask',
      ...place,
      type: 'ask',
      answers,
      questions: [...answers.keys()],
      callId: '',
      outcome: 'succeeded',
    })
  }

  private dropFrom(seq: number | null, until: Place): void {
    if (seq === null) return
    const start = this.steps.findLastIndex(({ anchor }) => anchor.seq === seq)
    const dropped = start < 0 ? [] : this.steps.splice(start)
    for (const edit of stepsOfKind(dropped, 'edit')) edit.isRewound = true
    if (dropped[0]) this.rewound.push({ from: dropped[0], until })
  }
}

/** Tags each passage that the record marks as pasted, so that it is still known after any cut. */
function withPastesTagged({ text, pasted = [] }: { text: string; pasted?: string[] }): string {
  return pasted.reduce(
    (rest, paste) => rest.replace(paste, () => `\n<pasted>\n${paste}\n</pasted>\n`),
    text,
  )
}
