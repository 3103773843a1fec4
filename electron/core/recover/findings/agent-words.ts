import { discardsWork } from '../log/shell'
import { type Step, stepsOfKind } from '../log/steps'
import { excerpt, type Finding, found } from './finding'
import { isQuestion, proseLines, splitSentences } from '../../transcripts/own-words'
import { shortReply } from './quoting'
import { isCommit, lastAct, standsAlone, type Turn } from './turns'

const LAST_REPLIES = 3
const TELLING_REPLIES = 2
const MOST_LAST_STEPS = 3
const CLOSING_SENTENCES = 3

/** What the agent said and did since the latest request. `firstTurn` is where the task begins. */
export function findAgentWords(
  turns: readonly Turn[],
  steps: readonly Step[],
  firstTurn: number,
): Finding[] {
  const since = turns.at(-1)?.work ?? steps
  return [
    ...findPlan(turns),
    ...findWaitingPlan(since),
    ...findSummary(since),
    ...findReplies(since),
    ...findLastSteps(since),
    ...findQuestions(since),
    ...findUndone(turns.slice(firstTurn).flatMap(({ work }) => work)),
  ]
}

/** The plan that is being carried out: no commit, and no request that stands alone, came after it. */
function findPlan(turns: readonly Turn[]): Finding[] {
  for (const turn of turns.toReversed()) {
    for (const step of [turn.opening, ...turn.work].reverse()) {
      if (step.kind === 'plan' && step.outcome === 'succeeded' && step.text !== '')
        return [excerpt('plan', step, (text) => proseLines(text).join('\n'))]
      if (isCommit(step) && turn !== turns.at(-1)) return []
    }
    if (standsAlone(turn)) return []
  }
  return []
}

function findWaitingPlan(since: readonly Step[]): Finding[] {
  const step = stepsOfKind(since, 'plan').at(-1)
  if (step?.outcome !== 'unanswered' || step.text === '') return []
  return [excerpt('waitingPlan', step, (text) => proseLines(text).join('\n'))]
}

/** A compaction's summary says where the work stood, if it was written after the request. */
function findSummary(since: readonly Step[]): Finding[] {
  const step = stepsOfKind(since, 'summary').at(-1)
  return step ? [excerpt('summary', step, currentWork)] : []
}

function currentWork(summary: string): string {
  const current = /Current Work\W*\n([^]*?)(?=\n\W*\d+\. |\n#+ |$)/i.exec(summary)?.[1]
  return current
    ? shortReply(current, 600)
    : shortReply(summary.replace(/^[^]{0,400}?Summary:\s*/, ''), 600, 0)
}

/** The first reply tends to restate the task, and the last gives the next step. */
function findReplies(since: readonly Step[]): Finding[] {
  const all = stepsOfKind(since, 'reply')
  // Of those between, the longest tell of findings, and the short ones only announce a step.
  const telling = all
    .slice(1, -LAST_REPLIES)
    .slice(-20)
    .sort((a, b) => b.text.length - a.text.length)
    .slice(0, TELLING_REPLIES)
  const kept = all.filter(
    (reply, at) => at === 0 || at >= all.length - LAST_REPLIES || telling.includes(reply),
  )
  // A few long replies say as much as many short ones.
  const maxChars = Math.max(300, Math.floor(1500 / kept.length))
  const lastChars = Math.min(900, 2 * maxChars)
  return kept.map((reply) =>
    excerpt('reply', reply, (text) =>
      shortReply(text, reply === all.at(-1) ? lastChars : maxChars),
    ),
  )
}

/** The calls after the agent's last words or edit, of a turn that did not end. */
function findLastSteps(since: readonly Step[]): Finding[] {
  const last = lastAct(since)
  if (last?.kind === 'edit' && last.outcome === 'succeeded')
    return [found('lastStep', last, `Edit ${last.path}`)]
  const calls = since.slice(
    since.findLastIndex(({ kind }) => kind === 'reply' || kind === 'edit') + 1,
  )
  const steps = calls.flatMap((step) => {
    if (step.kind === 'call') return found('lastStep', step, `${step.tool} ${step.summary}`.trim())
    // One that failed or never returned is reported as that.
    const hasRun = step.kind === 'command' && step.outcome === 'succeeded'
    return hasRun ? found('lastStep', step, step.command) : []
  })
  return [...new Map(steps.map((step) => [step.text, step])).values()].slice(-MOST_LAST_STEPS)
}

function findQuestions(since: readonly Step[]): Finding[] {
  const last = lastAct(since)
  if (last?.kind === 'reply') {
    const closing = splitSentences(proseLines(last.text)).slice(-CLOSING_SENTENCES)
    return closing.filter(isQuestion).map((question) => found('question', last, question))
  }
  if (last?.kind !== 'ask' || last.outcome === 'succeeded') return []
  return last.questions.map((question) => found('question', last, question))
}

/** What the agent said just before it threw its own edits away. Only the undoing counts as evidence. */
function findUndone(steps: readonly Step[]): Finding[] {
  return steps.flatMap((step, at) => {
    const reply = steps[at - 1]
    if (step.kind !== 'command' || step.outcome !== 'succeeded' || reply?.kind !== 'reply')
      return []
    const isUndo =
      discardsWork(step.command) && steps.slice(0, at).some(({ kind }) => kind === 'edit')
    return isUndo ? excerpt('deadEnd', reply, (text) => shortReply(text, 300)) : []
  })
}
