import type { PullRequest } from '../../../../shared/models/pull-request'
import { mayCommit } from '../../db/work-marks'
import type { Action, Call, TranscriptEvent } from '../../transcripts/events'
import { pathWithin } from '../edits/paths'
import { hidesFailure, reportsFailure, runsGit } from './shell'
import type { CallStep, Outcome, Place, Surroundings } from './steps'

type Result = Extract<TranscriptEvent, { kind: 'result' }>

const MAX_OUTPUT_CHARS = 12_000
const CONTEXT_LINES = 3

/** One for each file and command. */
export function callSteps(call: Call, place: Place, cwd: string | null): CallStep[] {
  return [call.action, ...(call.furtherActions ?? [])].flatMap((action) =>
    stepsOf(action, call, place, cwd),
  )
}

function stepsOf(
  action: Action,
  call: Call,
  place: Place,
  cwd: string | null,
): CallStep | CallStep[] {
  const common = { ...place, callId: call.callId, outcome: 'unanswered' as const }
  switch (action.type) {
    case 'edit': {
      const unknown = { replaced: null, error: '', isRewound: false }
      return action.files
        .filter(({ path }) => path !== '')
        .map((file) => {
          const changes = file.changes.map((change) => ({ ...change, surroundings: null }))
          return { kind: 'edit', ...common, ...file, cwd, changes, ...unknown }
        })
    }
    case 'command':
      return { kind: 'command', ...common, command: asRunFrom(cwd, action), cwd, output: '' }
    case 'plan':
      return { kind: 'plan', ...common, text: action.plan }
    case 'tasks':
      return { kind: 'tasks', ...common, ...action }
    case 'task':
      return { kind: 'task', ...common, ...action }
    case 'ask':
      return { kind: 'ask', ...common, ...action, answers: new Map() }
    case 'delegate':
      return { kind: 'delegate', ...common, brief: call.summary || action.brief, subagentId: null }
    case 'wait':
      return []
    default:
      return { kind: 'call', ...common, tool: call.tool, summary: detached(call.summary) }
  }
}

/** The next agent starts in the session's folder, and must be able to repeat the command there. */
function asRunFrom(
  cwd: string | null,
  { command, folder }: Extract<Action, { type: 'command' }>,
): string {
  if (folder === undefined || cwd === null) return command
  const isAbsolute = /^([a-z]:)?[\\/]/i.test(folder)
  const target = (isAbsolute ? pathWithin(cwd, folder) : null) ?? folder
  if (target === '' || target === '.') return command
  return `cd ${/\s/.test(target) ? `"${target}"` : target} && ${command}`
}

export function noteResult(step: CallStep, result: Result, atMs: number | null): void {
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
      if (step.outcome === 'succeeded' && hasFailedUnseen(step.command, result)) {
        step.outcome = 'failed'
      }
      if (step.outcome === 'failed') step.output = headAndTail(result.text, MAX_OUTPUT_CHARS)
      step.answeredMs = atMs
      if (mayCommit(step.command)) step.printedCommits = printedCommits(result.text)
      break
    case 'task':
      step.id ??= result.taskId ?? null
      break
    case 'ask':
      for (const { question, answer } of result.answers ?? []) {
        step.answers.set(step.questions[step.ids?.indexOf(question) ?? -1] ?? question, answer)
      }
      break
    case 'delegate':
      step.subagentId = result.subagentId
      break
    default:
  }
}

/** As in `[main (root-commit) 1a2b3c4] Subject`. */
const COMMIT_LINE = /^\[[^\]\n]{1,300} ([\da-f]{7,64})\] (.*)/gm

const printedCommits = (output: string): { sha: string; subject: string }[] =>
  [...output.matchAll(COMMIT_LINE)].map(([, sha = '', subject = '']) => ({
    sha,
    subject: detached(subject.trim()),
  }))

/** `gh pr create` prints the address of what it opened. */
export function openedPullRequest(step: CallStep, { text }: Result): PullRequest | null {
  if (step.kind !== 'command' || !runsGit(step.command, 'create')) return null
  const [url, number] = /^https?:\/\/\S{1,500}\/pull\/(\d+)$/m.exec(text) ?? []
  return url === undefined ? null : { number: Number(number), url: detached(url) }
}

function hasFailedUnseen(command: string, { innerExit, text }: Result): boolean {
  if (innerExit === undefined) return hidesFailure(command, text)
  return innerExit === 'failed' || reportsFailure(command, text)
}

function outcomeOf({ isError, stop, process }: Result): Outcome {
  if (stop === 'cut-off' || process !== undefined) return 'unanswered'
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
