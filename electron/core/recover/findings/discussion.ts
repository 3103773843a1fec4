import { discardsWork } from '../log/shell'
import { type Step, stepsOfKind } from '../log/steps'
import { type Finding, found } from './finding'
import { DEAD_END, DECISION } from './phrases'
import { isQuestion, sentencesOf } from './sentences'
import { closingQuestions, lastActOf, type Turn } from './turns'

const SHORT_ANSWER_CHARS = 160
/** "That didn't work." needs the sentences around it. */
const TELLING_CHARS = 50
const MOST_REPLIES = 300

/** The approved plan, the last reply, and the summary of a session that has nothing else. */
export function findLastWords(steps: readonly Step[], topicSeq: number): Finding[] {
  const plan = stepsOfKind(steps, 'plan').findLast(({ outcome }) => outcome === 'succeeded')
  const reply = stepsOfKind(steps, 'reply').at(-1)
  const summary = topicSeq < 0 ? stepsOfKind(steps, 'summary').at(-1) : undefined
  return [
    plan?.text && plan.anchor.seq >= topicSeq && found('plan', plan, plan.text),
    reply && found('reply', reply, reply.text),
    summary && found('summary', summary, summary.text.replace(/^[^]{0,400}?Summary:\s*/, '')),
  ].filter((finding) => typeof finding === 'object')
}

/** What the user answered when asked, and what the agent said it chose. */
export function findDecisions(turns: readonly Turn[], steps: readonly Step[]): Finding[] {
  const typed = turns.flatMap(({ opening, question }) =>
    question !== null &&
    opening.text.length <= SHORT_ANSWER_CHARS &&
    !/^\/|[?？]/.test(opening.text)
      ? found('decision', opening, opening.text, question)
      : [],
  )
  const picked = stepsOfKind(steps, 'ask').flatMap((step) =>
    [...step.answers]
      .filter(([, answer]) => !isQuestion(answer))
      .map(([question, answer]) => found('decision', step, answer, question)),
  )
  return [...typed, ...picked, ...saidByAgent(steps, 'decision', DECISION)].sort(
    (a, b) => a.anchor.seq - b.anchor.seq,
  )
}

/** What the agent called a dead end, and in any language what it said just before an undo. */
export function findDeadEnds(steps: readonly Step[]): Finding[] {
  const named = saidByAgent(steps, 'deadEnd', DEAD_END)
  const beforeUndo = steps.flatMap((step, at) => {
    const reply = steps[at - 1]
    if (step.kind !== 'command' || reply?.kind !== 'reply' || !discardsWork(step.command)) return []
    return named.some(({ anchor }) => anchor === reply.anchor)
      ? []
      : found('deadEnd', reply, reply.text)
  })
  return [...named, ...beforeUndo].sort((a, b) => a.anchor.seq - b.anchor.seq)
}

function saidByAgent(
  steps: readonly Step[],
  kind: 'decision' | 'deadEnd',
  phrase: RegExp,
): Finding[] {
  const replies = stepsOfKind(steps, 'reply').slice(-MOST_REPLIES)
  return replies.flatMap((reply) => {
    const sentences = phrase.test(reply.text) ? sentencesOf(reply.text) : []
    const at = sentences.findIndex((sentence) => phrase.test(sentence) && !isQuestion(sentence))
    const sentence = sentences[at]
    if (sentence === undefined) return []
    const around = sentences.slice(Math.max(0, at - 1), at + 2)
    return found(kind, reply, sentence.length < TELLING_CHARS ? around.join(' ') : sentence)
  })
}

/** What the agent asked since the user last spoke. */
export function findQuestions(turns: readonly Turn[]): Finding[] {
  const last = lastActOf(turns.at(-1)?.work ?? [])
  if (last?.kind === 'reply') {
    return closingQuestions(last.text).map((question) => found('question', last, question))
  }
  if (last?.kind !== 'ask' || last.outcome === 'succeeded') return []
  return last.questions.map((question) => found('question', last, question))
}
