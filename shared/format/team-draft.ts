import type { TeamDraft } from '../models/team-sending'
import type { HandoffDraft } from '../models/writing'
import { firstCharacters } from './team'

const TOPIC_CHARACTERS = 80
const MOST_ENTRY_POINTS = 8

const labelled = (label: string, items: readonly string[]): string[] =>
  items.map((item) => `${label}: ${item}`)

/** The composer's draft under the team dialect's headings. Null if it has nothing to hand off. */
export function teamDraftOf(draft: HandoffDraft, title: string | null): TeamDraft | null {
  const { goal, nextSteps, decisions } = draft
  const isNotTheGoal = (text: string): boolean => !goal || !text.includes(goal)
  const state = [
    ...labelled('Working', draft.done),
    ...labelled('In progress', draft.partial),
    ...labelled('Tried and failed', draft.failedApproaches),
    ...labelled('Caution', draft.cautions.filter(isNotTheGoal)),
  ]
  const openThreads = [...draft.notDone, ...draft.questions]
  if (!goal && [state, openThreads, nextSteps, decisions].flat().length === 0) return null
  return {
    topic: firstCharacters(title ?? goal ?? '', TOPIC_CHARACTERS).trim(),
    recipient: '',
    briefing: goal ?? '',
    decisions,
    currentState: state.map((line) => `- ${line}`).join('\n'),
    openThreads,
    nextSteps,
    entryPoints: [
      ...labelled('Reading', [...draft.files.slice(0, MOST_ENTRY_POINTS), ...draft.references]),
      ...labelled('Running', draft.commands),
    ],
  }
}
