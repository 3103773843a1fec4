import type { Ending } from '../../../shared/models/session'
import { HandoffDraft, Memory } from '../../../shared/models/writing'
import { belongsToHandoff } from '../dialects/locations'
import { code, gist, oneLine, quote } from '../prompt/quote'
import { draftOf, withoutUnticked } from '../prompt/session/draft'
import { fileEntries } from '../prompt/session/files'
import { saidEntries } from '../prompt/session/said'
import { failureText, nextEntries } from '../prompt/session/state'
import type { Work } from '../recover/examine'
import { type Finding, type FindingKind, ofKind } from '../recover/findings/finding'
import { isQuestion, sentencesOf } from '../recover/findings/sentences'
import { isAnswered } from '../recover/findings/turns'
import { stepsOfKind } from '../recover/log/steps'

const MOST_UNCERTAIN = 5
const MOST_MEMORIES = 8
const EXCERPT_CHARS = 700
const FINISHED: (Ending | null)[] = ['finished', 'killed-idle', null]

/** The recovery draft, sorted into a handoff's lists. `ending` is null where it is not known. */
export function prefill(
  examined: Work,
  ending: Ending | null,
  unticked: readonly string[],
): HandoffDraft {
  const otherChanges = examined.otherChanges.filter(({ path }) => !belongsToHandoff(path))
  const whole = { ...examined, otherChanges }
  const all = [...saidEntries(whole.findings), ...fileEntries(whole), ...nextEntries(whole)]
  const { work, entries } = withoutUnticked(whole, all, unticked)
  const found = (...kinds: FindingKind[]): Finding[] => ofKind(work.findings, ...kinds)
  const said = (kind: FindingKind): string[] => found(kind).map(({ text }) => oneLine(text))
  const listed = (section: string): string[] =>
    entries.filter((entry) => entry.section === section).map(({ text }) => text)
  const base = draftOf(work, entries)
  const unexplained = listed('otherChanges').join(', ')
  const failures = found('failure').map((failure) => failureText(failure, work))
  return {
    ...HandoffDraft.parse({}),
    ...base,
    successCriteria: base.goal,
    nextSteps: firstStepOf(work, ending),
    done: [
      ...base.done,
      ...listed('unchecked').map((file) => `Edited ${file}, not checked (uncertain)`),
    ],
    partial: [...said('startedTask'), ...failures],
    notDone: said('openTask'),
    cautions: [
      ...base.cautions,
      ...found('likelyRule')
        .slice(-MOST_UNCERTAIN)
        .map(({ text }) => `The user said: ${quote(text, 500)} (uncertain)`),
      ...(unexplained === '' ? [] : [`Changed with no recorded edit: ${unexplained}`]),
    ],
    excerpts: excerptsOf(work),
    commands: [
      ...(work.workspace?.status ? ['git status --short', 'git diff --stat'] : []),
      ...said('testCommand'),
    ],
    memories: conclusionsOf(work).map((text) => Memory.parse({ text, isKept: false })),
  }
}

/** The one thing that the session was about to do, with the command that checks it. */
function firstStepOf(work: Work, ending: Ending | null): string[] {
  const [first] = (
    ['startedTask', 'openTask', 'question', 'running', 'unapproved', 'failure'] as const
  ).flatMap((kind) => ofKind(work.findings, kind))
  const [test] = ofKind(work.findings, 'testCommand')
  const check = test ? ` Check with ${code(test.text)}.` : ''
  const request = ofKind(work.findings, 'goal', 'request').at(-1)
  switch (first?.kind) {
    case 'startedTask':
      return [`Finish ${quote(first.text, 300)}.${check}`]
    case 'openTask':
      return [`Start on ${quote(first.text, 300)}.${check}`]
    case 'question':
      return [`Get the user's answer to ${quote(first.text, 300)}`]
    case 'running':
      return [`See how far ${code(first.text)} got, and go on from there.`]
    case 'unapproved':
      return [`Ask the user whether to run ${code(first.text)}, which was awaiting approval.`]
    case 'failure':
      return [`Run ${code(first.text)}, which last failed.`]
    default:
      if (request && !FINISHED.includes(ending) && !isAnswered(work.log.steps)) {
        const what =
          request.kind === 'goal'
            ? 'what the goal asks.'
            : `the latest request: ${quote(gist(request.text, 300))}`
        return [`Finish ${what}${check}`]
      }
      return work.edits.some(({ verdict }) => verdict === 'uncommitted') && work.workspace?.status
        ? [`Review the uncommitted edits with \`git diff\`.${check}`]
        : []
  }
}

function excerptsOf(work: Work): string[] {
  const quoted = (label: string, kind: FindingKind): string[] =>
    ofKind(work.findings, kind).map(({ text }) => `${label}: ${quote(gist(text, EXCERPT_CHARS))}`)
  return [
    ...quoted('Latest request', 'request'),
    ...quoted('Approved plan', 'plan'),
    ...quoted(
      isAnswered(work.log.steps) ? 'Last reply' : 'Last reply, before later steps',
      'reply',
    ),
  ]
}

/** A reply that closes a turn says what was found. One on the way says only what will be tried. */
function conclusionsOf({ findings, log }: Work): string[] {
  const [reply] = ofKind(findings, 'reply')
  const step = stepsOfKind(log.steps, 'reply').at(-1)
  if (!reply || step?.endsTurn === false) return []
  return sentencesOf(reply.text)
    .filter(
      (sentence) => !isQuestion(sentence) && !sentence.endsWith(':') && sentence.includes(' '),
    )
    .slice(0, MOST_MEMORIES)
    .map((sentence) => oneLine(sentence))
}
