import type { TeamDraft } from '../models/team-sending'
import type { HandoffDraft } from '../models/writing'
import { firstCharacters } from './team'

/** The composer's fields that the team dialect has a place for. */
export const TEAM_FIELDS: readonly (keyof HandoffDraft)[] = [
  ...(['goal', 'nextSteps', 'done', 'partial', 'notDone', 'questions', 'decisions'] as const),
  ...(['failedApproaches', 'cautions', 'files', 'references', 'commands'] as const),
]

const TOPIC_CHARACTERS = 80

const labelled = (label: string, items: readonly string[]): string[] =>
  items.map((item) => `${label}: ${item}`)

/** The session's title, or else the start of the goal. */
export const topicOf = ({ goal }: HandoffDraft, title: string | null): string =>
  firstCharacters(title ?? goal ?? '', TOPIC_CHARACTERS).trim()

/** The composer's draft under the team dialect's headings. */
export function teamDraftOf(draft: HandoffDraft): Omit<TeamDraft, 'topic' | 'recipient'> {
  const state = [
    ...labelled('Working', draft.done),
    ...labelled('In progress', draft.partial),
    ...labelled('Tried and failed', draft.failedApproaches),
    ...labelled('Caution', draft.cautions),
  ]
  return {
    briefing: draft.goal ?? '',
    decisions: draft.decisions,
    currentState: state.map((line) => `- ${line}`).join('\n'),
    openThreads: [...draft.notDone, ...draft.questions],
    nextSteps: draft.nextSteps,
    entryPoints: [
      ...labelled('Reading', [...draft.files, ...draft.references]),
      ...labelled('Running', draft.commands),
    ],
  }
}
