import { closesWork } from '../log/shell'
import { type PromptStep, type Step, stepsOfKind } from '../log/steps'
import {
  type MessageParts,
  SAYS_SOMETHING_FROM,
  splitMessage,
  wordingSize,
} from '../../transcripts/own-words'

/** One request, and all that happened until the next. Messages typed mid-turn are part of `work`. */
export interface Turn extends MessageParts {
  /** A plan here was handed to the session as its task. */
  opening: PromptStep | Extract<Step, { kind: 'plan' }>
  /** How much the user typed, without pastes and a command's name. */
  size: number
  work: Step[]
  /** The project's files that it edited, with forward slashes. */
  editedPaths: string[]
  /** No edit follows its last commit or push, or it was answered and git has all of its edits by now. */
  endsCommitted: boolean
}

/** `committedCalls` are the ids of the edits that git has, whoever committed them. */
export function splitTurns(
  steps: readonly Step[],
  committedCalls: ReadonlySet<string> = new Set(),
): Turn[] {
  const groups: Pick<Turn, 'opening' | 'work'>[] = []
  for (const step of steps) {
    const opens =
      step.kind === 'prompt'
        ? !step.isMidTurn || groups.length === 0
        : step.kind === 'plan' && step.callId === ''
    if (opens && (step.kind === 'prompt' || step.kind === 'plan'))
      groups.push({ opening: step, work: [] })
    else groups.at(-1)?.work.push(step)
  }
  return groups.map(({ opening, work }) => {
    const isPlan = opening.kind === 'plan'
    const parts = isPlan ? { typed: [], pasted: [], constraints: [] } : splitMessage(opening.text)
    const edits = stepsOfKind(work, 'edit').filter(({ path }) => !isAgentsOwnFile(path))
    const lastEdit = edits.findLast(({ outcome }) => outcome === 'succeeded')
    return {
      opening,
      work,
      ...parts,
      size: isPlan ? Infinity : wordingSize(parts.typed.join(' ').replace(/^\/\S+ ?/, '')),
      editedPaths: [...new Set(edits.map(({ path }) => path.replaceAll('\\', '/')))],
      endsCommitted:
        work.slice(lastEdit ? work.indexOf(lastEdit) : 0).some(isCommit) ||
        (lastEdit !== undefined &&
          isAnswered(work) &&
          edits.every(
            ({ callId, outcome }) => outcome !== 'succeeded' || committedCalls.has(callId),
          )),
    }
  })
}

/** The agent's plans and notes, and temporary files, are no part of the work. */
export const isAgentsOwnFile = (path: string): boolean =>
  /[\\/]\.(claude|codex)[\\/](plans|projects)[\\/]|^(\/private)?\/tmp\/[^/]+$/.test(path)

/** A shorter request says nothing by itself. */
const STANDS_ALONE_FROM = 40

export const bringsDocument = ({ pasted }: Turn): boolean => /^(#|\*\*)/.test(pasted[0] ?? '')

export const standsAlone = (turn: Turn): boolean =>
  turn.size >= STANDS_ALONE_FROM || bringsDocument(turn)

export const saysSomething = (turn: Turn): boolean =>
  turn.size >= SAYS_SOMETHING_FROM || standsAlone(turn)

export const isCommit = (step: Step): boolean =>
  step.kind === 'command' && step.outcome === 'succeeded' && closesWork(step.command)

export const lastAct = (steps: readonly Step[]): Step | undefined =>
  steps.findLast(({ kind }) => kind !== 'compaction' && kind !== 'summary')

/** The steps end on a reply that closes its turn. */
export function isAnswered(steps: readonly Step[]): boolean {
  const last = lastAct(steps)
  return last?.kind === 'reply' && last.endsTurn !== false
}

const SHORT_SESSION_CHARS = 1200

/** All that the user typed is little enough to be quoted whole, with no judgement. */
export function isShortSession(turns: readonly Turn[]): boolean {
  let room = SHORT_SESSION_CHARS
  return turns.every(({ typed, work }) => {
    const midTurn = work.flatMap((step) => (step.kind === 'prompt' ? step.text : []))
    return (room -= wordingSize([...typed, ...midTurn].join(' '))) >= 0
  })
}
