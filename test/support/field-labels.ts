import { plain } from '../../electron/core/dialects/document/inline'
import type { HandoffContent } from '../../shared/models/handoff'

/** The right answers for each field: a few words that its value must hold, or null for empty. */
export type FieldLabels = Record<
  'date' | 'branch' | 'commit' | 'goal' | 'nextStep',
  (string | null)[]
>

function verdictOf(value: string | null, answers: (string | null)[]) {
  if (value === null) return answers.includes(null) ? 'right' : 'missing'
  return answers.some((answer) => answer !== null && plain(value).includes(plain(answer)))
    ? 'right'
    : 'wrong'
}

export function judgeFields(content: HandoffContent, labels: FieldLabels) {
  const { writtenAt: date, branch, commit, goal } = content
  const values = { date, branch, commit, goal, nextStep: content.nextSteps[0]?.text ?? null }
  return Object.entries(values).map(([field, value]) => ({
    field,
    verdict: verdictOf(value, labels[field as keyof FieldLabels]),
    value: value?.slice(0, 80),
  }))
}
