import type { Place } from '../log/steps'

export type FindingKind =
  | 'goal'
  | 'earlierGoal'
  | 'request'
  | 'prohibition'
  | 'rule'
  /** A short message that was only acknowledged, or was typed while the agent worked. */
  | 'likelyRule'
  /** Any other short message that may or may not be an instruction. */
  | 'remark'
  | 'plan'
  | 'openTask'
  | 'startedTask'
  | 'doneTask'
  | 'reply'
  | 'summary'
  | 'decision'
  | 'question'
  | 'deadEnd'
  | 'failure'
  | 'running'
  /** A command with no result, in a session that was waiting for an approval. */
  | 'unapproved'
  | 'stopped'
  | 'subagent'
  | 'testCommand'

/** Something the session said or ran, word for word. */
export interface Finding extends Place {
  kind: FindingKind
  text: string
  /**
   * A second quotation that the first needs: the question that was answered, what lifted a rule,
   * or a command's error.
   */
  aside: string | null
}

export function found(
  kind: FindingKind,
  { anchor, atMs }: Place,
  text: string,
  aside: string | null = null,
): Finding {
  return { kind, anchor, atMs, text, aside }
}

export const ofKind = (findings: readonly Finding[], ...kinds: FindingKind[]): Finding[] =>
  findings.filter(({ kind }) => kinds.includes(kind))
