import type { Anchor } from '../../../../shared/models/conversation'
import type { PullRequest } from '../../../../shared/models/pull-request'
import type { KnownSecret } from '../../secrets/known'
import type { Action, Change, FileChange } from '../../transcripts/events'

export interface Place {
  anchor: Anchor
  atMs: number | null
}

/** `unanswered` has no result in the transcript, or one that only says it was killed. */
export type Outcome = 'succeeded' | 'failed' | 'refused' | 'skipped' | 'unanswered'

/** The lines around a change when it was made. `lead` and `trail` complete its own lines too. */
export interface Surroundings {
  firstLine: number
  lead: string
  trail: string
}

export interface PlacedChange extends Change {
  surroundings: Surroundings | null
}

interface CallPlace extends Place {
  callId: string
  outcome: Outcome
}

export interface EditStep extends CallPlace, Pick<FileChange, 'isDeleted' | 'movedFrom'> {
  kind: 'edit'
  /** As recorded. */
  path: string
  cwd: string | null
  changes: PlacedChange[]
  /** What a file written whole replaced. Empty for a new file, and null if not recorded. */
  replaced: string | null
  error: string
  /** Made on a branch of the conversation that the user later went back from. */
  isRewound: boolean
}

export interface CommandStep extends CallPlace {
  kind: 'command'
  command: string
  cwd: string | null
  /** Kept only for a command that failed. */
  output: string
  /** When its result was recorded. */
  answeredMs?: number | null
  /** The commits that git said it made. */
  printedCommits?: { sha: string; subject: string }[]
}

export interface PromptStep extends Place {
  kind: 'prompt'
  text: string
  /** Typed while the agent worked, or on refusing a call. It adds to the request in hand. */
  isMidTurn: boolean
  /** Carried over from an earlier session by a prompt of Baton's. */
  rules?: string[]
}

export type CallStep =
  | EditStep
  | CommandStep
  | (CallPlace & { kind: 'plan'; text: string })
  /** Any other tool, such as one that reads. */
  | (CallPlace & { kind: 'call'; tool: string; summary: string })
  | (CallPlace & Extract<Action, { type: 'tasks' }> & { kind: 'tasks' })
  | (CallPlace & Extract<Action, { type: 'task' }> & { kind: 'task' })
  | (CallPlace & Extract<Action, { type: 'ask' }> & { kind: 'ask'; answers: Map<string, string> })
  | (CallPlace & { kind: 'delegate'; brief: string; subagentId: string | null })

/** What recovery keeps of a conversation: a small part of its bytes. */
export type Step =
  | CallStep
  | PromptStep
  | (Place & { kind: 'reply'; text: string; endsTurn: boolean | null })
  | (Place & { kind: 'summary'; text: string })
  | (Place & { kind: 'compaction' })

export interface SessionLog {
  /** The session's own conversation, without branches that were rewound. */
  steps: Step[]
  subagents: { id: string | null; steps: Step[] }[]
  /** Every edit that the session and its subagents tried, oldest first. */
  edits: EditStep[]
  /** Each where it was first opened or linked. */
  pullRequests?: (Place & { pullRequest: PullRequest })[]
  /** The stretches of its own conversation that the user took back. */
  rewound?: { from: Place; until: Place }[]
  /** Each where the session came onto it. */
  branches?: (Place & { branch: string })[]
  /** Only the requests up to this one are here. */
  cut?: { request: number; requestCount: number }
  /** Some lines of its files could not be read. */
  isDamaged?: boolean
  /** All that the index saw in the session, and the values of its `.env` files. */
  knownSecrets?: readonly KnownSecret[]
}

export function stepsOfKind<Kind extends Step['kind']>(
  steps: readonly Step[],
  kind: Kind,
): Extract<Step, { kind: Kind }>[] {
  return steps.filter((step): step is Extract<Step, { kind: Kind }> => step.kind === kind)
}

/** The session's and its subagents', oldest first. */
export function allCommands({ steps, subagents }: SessionLog): CommandStep[] {
  const own = stepsOfKind(steps, 'command')
  const delegated = subagents.flatMap((subagent) => stepsOfKind(subagent.steps, 'command'))
  if (delegated.length === 0) return own
  return [...own, ...delegated].sort((a, b) => (a.atMs ?? 0) - (b.atMs ?? 0))
}
