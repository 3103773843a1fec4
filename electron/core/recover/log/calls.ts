import type { Call, TranscriptEvent } from '../../transcripts/events'
import { hidesFailure } from './shell'
import type { CallStep, Outcome, Place, Surroundings } from './steps'

type Result = Extract<TranscriptEvent, { kind: 'result' }>

const MAX_OUTPUT_CHARS = 12_000
const CONTEXT_LINES = 3

/** Null for a call that recovery has no use for. */
export function callStep(call: Call, place: Place, cwd: string | null): CallStep | null {
  const { action } = call
  const common = { ...place, callId: call.callId, outcome: 'unanswered' as const }
  switch (action.type) {
    case 'edit': {
      if (action.path === '') return null
      const changes = action.changes.map((change) => ({ ...change, surroundings: null }))
      const unknown = { replaced: null, error: '', isRewound: false }
      return { kind: 'edit', ...common, path: action.path, cwd, changes, ...unknown }
    }
    case 'command':
      return { kind: 'command', ...common, command: action.command, cwd, output: '' }
    case 'plan':
      return { kind: 'plan', ...common, text: action.plan }
    case 'tasks':
      return { kind: 'tasks', ...common, ...action }
    case 'task':
      return { kind: 'task', ...common, ...action }
    case 'ask':
      return { kind: 'ask', ...common, questions: action.questions, answers: new Map() }
    case 'delegate':
      return { kind: 'delegate', ...common, brief: action.brief || call.summary, subagentId: null }
    default:
      return null
  }
}

export function noteResult(step: CallStep, result: Result): void {
  step.outcome = outcomeOf(result)
  switch (step.kind) {
    case 'edit':
      if (result.isError) step.error = headAndTail(result.text, MAX_OUTPUT_CHARS)
      for (const change of step.changes) {
        if (result.original === undefined) break
        if (change.before === null) step.replaced = result.original
        else change.surroundings = surroundingsOf(change.before, result.original)
      }
      break
    case 'command':
      if (step.outcome === 'succeeded' && hidesFailure(step.command, result.text)) {
        step.outcome = 'failed'
      }
      if (step.outcome === 'failed') step.output = headAndTail(result.text, MAX_OUTPUT_CHARS)
      break
    case 'task':
      step.id ??= result.taskId ?? null
      break
    case 'ask':
      for (const { question, answer } of result.answers ?? []) step.answers.set(question, answer)
      break
    case 'delegate':
      step.subagentId = result.subagentId
      break
    default:
  }
}

function outcomeOf({ isError, stop }: Result): Outcome {
  if (stop === 'cut-off') return 'unanswered'
  return stop ?? (isError ? 'failed' : 'succeeded')
}

/** Drops the middle of a long text, at line breaks where there are any. */
export function headAndTail(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text
  const [head, tail] = [text.slice(0, maxChars / 2), text.slice(-maxChars / 2)]
  const headEnd = head.lastIndexOf('\n')
  const wholeLines = headEnd > maxChars / 4 ? head.slice(0, headEnd) : head
  return detached(`${wholeLines}\n…\n${tail.slice(tail.search(/\s|$/) + 1)}`)
}

function surroundingsOf(before: string, original: string): Surroundings | null {
  const start = before === '' ? -1 : original.indexOf(before)
  if (start < 0) return null
  const end = start + before.length
  let from = start
  let to = end
  for (let line = 0; line <= CONTEXT_LINES; line++) {
    from = from > 0 ? original.lastIndexOf('\n', from - 1) : -1
    to = original.indexOf('\n', to) + 1 || original.length
  }
  let firstLine = 1
  for (let at = original.indexOf('\n'); at >= 0 && at <= from; firstLine++) {
    at = original.indexOf('\n', at + 1)
  }
  return {
    firstLine,
    lead: detached(original.slice(from + 1, start)),
    trail: detached(original.slice(end, to)),
  }
}

/** A slice keeps its whole source in memory, and a copy does not. */
const detached = (slice: string): string => Buffer.from(slice).toString()
