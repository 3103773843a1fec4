import type { PromptStep, Step } from '../log/steps'
import { isQuestion, sentencesOf } from './sentences'

/** One message of the user's, and what the agent did until the next. */
export interface Turn {
  opening: PromptStep | Extract<Step, { kind: 'plan' }>
  /** What the agent had just asked. */
  question: string | null
  /** The silence before it. */
  pauseMs: number
  work: Step[]
}

export function turnsOf(steps: readonly Step[]): Turn[] {
  const turns: Turn[] = []
  steps.forEach((step, at) => {
    // A plan with no call of its own was handed to the session as its task.
    if (step.kind !== 'prompt' && !(step.kind === 'plan' && step.callId === '')) {
      turns.at(-1)?.work.push(step)
      return
    }
    const previous = steps[at - 1]
    turns.push({
      opening: step,
      question:
        previous?.kind === 'reply' ? (closingQuestions(previous.text).at(-1) ?? null) : null,
      pauseMs: step.atMs && previous?.atMs ? step.atMs - previous.atMs : 0,
      work: [],
    })
  })
  return turns
}

export const lastActOf = (steps: readonly Step[]): Step | undefined =>
  steps.findLast(({ kind }) => kind !== 'compaction' && kind !== 'summary')

/** The steps end on a reply that closes its turn. */
export function isAnswered(steps: readonly Step[]): boolean {
  const last = lastActOf(steps)
  return last?.kind === 'reply' && last.endsTurn !== false
}

const CLOSING_SENTENCES = 3

export function closingQuestions(reply: string): string[] {
  return sentencesOf(reply).slice(-CLOSING_SENTENCES).filter(isQuestion)
}
