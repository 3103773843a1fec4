import { fold, plain } from '../../electron/core/dialects/document/inline'
import type { HandoffContent } from '../../shared/models/handoff'

/** The right answers for each field: a few words that its value must hold, or null for empty. */
export type FieldLabels = Record<
  'date' | 'branch' | 'commit' | 'goal' | 'nextStep',
  (string | null)[]
>

const letters = (text: string) => fold(plain(text)).replaceAll(' ', '')

/** Spaces and punctuation do not count, except in a branch's name. */
export function isRight(field: string, value: string | null, answers: (string | null)[]) {
  if (value === null || field === 'branch') return answers.includes(value)
  return answers.some((answer) => answer !== null && letters(value).includes(letters(answer)))
}

export function judgeFields(content: HandoffContent, labels: FieldLabels) {
  const { writtenAt: date, branch, commit, goal } = content
  const values = { date, branch, commit, goal, nextStep: content.nextSteps[0]?.text ?? null }
  return Object.entries(values).map(([field, value]) => ({
    field,
    verdict: isRight(field, value, labels[field as keyof FieldLabels])
      ? 'right'
      : value === null
        ? 'missing'
        : 'wrong',
    value: value?.slice(0, 80),
  }))
}
