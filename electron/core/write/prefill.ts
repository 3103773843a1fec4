import type { Ending } from '../../../shared/models/session'
import { HandoffDraft, Memory } from '../../../shared/models/writing'
import { code, oneLine, quote } from '../prompt/quote'
import type { UserChoices } from '../prompt/recovery'
import { sessionDraft, withoutUnticked } from '../prompt/session/draft'
import { editedFiles, otherChangeEntries } from '../prompt/session/files'
import { describeTask } from '../prompt/session/said'
import { failureText, openTasks, taskNote } from '../prompt/session/state'
import type { Work } from '../recover/examine'
import { type Finding, type FindingKind, ofKind } from '../recover/findings/finding'
import { isQuestion, splitSentences } from '../transcripts/own-words'
import { startAndEnd } from '../recover/findings/quoting'
import { isAnswered } from '../recover/findings/turns'
import { stepsOfKind } from '../recover/log/steps'
import { isGreeting } from '../transcripts/title'

const MOST_MEMORIES = 8
const EXCERPT_CHARS = 700
const FINISHED: (Ending | null)[] = ['finished', 'killed-idle', null]

/** The recovery draft, sorted into a handoff's lists. `ending` is null where it is not known. */
export function prefill(
  examined: Work,
  ending: Ending | null,
  { unticked, projectRules }: UserChoices,
): HandoffDraft {
  if (isOnlyGreetings(examined)) return HandoffDraft.parse({})
  const work = withoutUnticked(examined, unticked)
  const { findings } = work
  const base = sessionDraft(work, projectRules)
  const said = (kind: FindingKind): string[] =>
    ofKind(findings, kind).map(
      (one) => oneLine(one.text) + (one.aside === null ? '' : taskNote(one)),
    )
  const files = editedFiles(work)
  const unexplained = otherChangeEntries(work.otherChanges, files)
    .map(({ text }) => text)
    .join(', ')
  const unchecked = files.filter(({ state }) => state === 'unchecked')
  const [request] =
    !FINISHED.includes(ending) && !isAnswered(work.log.steps) ? ofKind(findings, 'request') : []
  return {
    ...HandoffDraft.parse({}),
    ...base,
    successCriteria: base.goal,
    nextSteps: firstSteps(work, request),
    done: [
      ...base.done,
      ...unchecked.map(({ path }) => `Edited ${oneLine(path)}, not checked (uncertain)`),
    ],
    partial: [
      ...(request ? [cutOffText(request, findings)] : []),
      ...said('startedTask'),
      ...ofKind(findings, 'failure').map((failure) => failureText(failure, work)),
    ],
    notDone: said('openTask'),
    cautions: [
      ...base.cautions,
      ...(unexplained === '' ? [] : [`Changed with no recorded edit: ${unexplained}`]),
    ],
    excerpts: quotedExcerpts(work),
    commands: [
      ...(work.workspace?.status ? ['git status --short', 'git diff --stat'] : []),
      ...said('testCommand'),
    ],
    memories: conclusionsOf(work).map((text) => Memory.parse({ text, isKept: false })),
  }
}

function isOnlyGreetings({ log: { steps }, otherChanges }: Work): boolean {
  const said = stepsOfKind(steps, 'prompt')
  const hasUsedTools = steps.some((step) => 'callId' in step)
  return (
    said.length > 0 &&
    otherChanges.length === 0 &&
    said.every(({ text }) => isGreeting(text, hasUsedTools))
  )
}

function cutOffText(request: Finding, findings: readonly Finding[]): string {
  const reply = ofKind(findings, 'reply').at(-1)
  const lastWords = reply
    ? ` The agent last said: ${quote(startAndEnd([reply.text], 300, 0.7))}`
    : ''
  return `The work on ${quote(request.text, 200)} was cut off.${lastWords}`
}

/** What the session was about to do, with the command that checks it. `request` is one that it left unanswered. */
function firstSteps(work: Work, request: Finding | undefined): string[] {
  const { findings } = work
  const [first] = [
    ...openTasks(findings).filter(({ aside }) => aside === null),
    ...(['question', 'running', 'unapproved', 'failure'] as const).flatMap((kind) =>
      ofKind(findings, kind),
    ),
  ]
  const [test] = ofKind(findings, 'testCommand')
  const check = test ? ` Check with ${code(test.text)}.` : ''
  const finish = request
    ? [`Finish the latest request: ${quote(describeTask(findings) ?? '', 500)}${check}`]
    : []
  switch (first?.kind) {
    case 'startedTask':
      return [`Finish ${quote(first.text, 300)}.${check}`]
    case 'openTask':
      return [`Start on ${quote(first.text, 300)}.${check}`]
    case 'question':
      return [`Get the user's answer to ${quote(first.text, 300)}`]
    case 'running':
      return [`See how far ${code(first.text)} got, and go on from there.`, ...finish]
    case 'unapproved':
      return [
        `Ask the user whether to run ${code(first.text)}, which was awaiting approval.`,
        ...finish,
      ]
    case 'failure':
      return [`Run ${code(first.text)}, which last failed.`, ...finish]
    default:
      if (request) return finish
      return work.edits.some(({ verdict }) => verdict === 'uncommitted') && work.workspace?.status
        ? [`Review the uncommitted edits with \`git diff\`.${check}`]
        : []
  }
}

function quotedExcerpts({ findings, log }: Work): string[] {
  const quoted = (label: string, some: Finding[]): string[] =>
    some.map(({ text }) => `${label}: ${quote(startAndEnd([text], EXCERPT_CHARS))}`)
  const lastReply = isAnswered(log.steps) ? 'Last reply' : 'Last reply, before later steps'
  return [
    ...quoted('An earlier message (history)', ofKind(findings, 'noted', 'earlier').slice(-4)),
    ...quoted(
      'The user added',
      ofKind(findings, 'added').filter(({ aside }) => aside === null),
    ),
    ...quoted('Approved plan', ofKind(findings, 'plan')),
    ...quoted(lastReply, ofKind(findings, 'reply').slice(-1)),
  ]
}

/** A reply that closes a turn says what was found. One on the way says only what will be tried. */
function conclusionsOf({ findings, log }: Work): string[] {
  const reply = ofKind(findings, 'reply').at(-1)
  const step = stepsOfKind(log.steps, 'reply').at(-1)
  if (!reply || step?.endsTurn === false) return []
  return splitSentences([reply.text])
    .filter(
      (sentence) =>
        !isQuestion(sentence) &&
        !sentence.endsWith(':') &&
        sentence.includes(' ') &&
        !sentence.includes('…'),
    )
    .slice(0, MOST_MEMORIES)
    .map((sentence) => oneLine(sentence))
}
