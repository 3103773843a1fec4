import type { Place } from '../log/steps'

export type FindingKind =
  /** The latest request. */
  | 'request'
  /** The agent's question or list item that it answers. */
  | 'answers'
  /** The list item that the request before it picked. */
  | 'picked'
  /** The reply before a short request, which may or may not be what it is about. */
  | 'saidBefore'
  /** The last request before it that says something. */
  | 'follows'
  /** The same, where a commit has come since. */
  | 'followsCommitted'
  /** The request with which the edits in hand began. */
  | 'began'
  /** Typed while the agent worked, or in answer to its question. */
  | 'added'
  | 'rule'
  | 'earlier'
  /** An earlier message that the agent only acknowledged, or that was typed to correct it in mid-turn. */
  | 'noted'
  /** An earlier request that a commit has closed. */
  | 'closed'
  | 'plan'
  /** Proposed since the latest request, and neither approved nor refused. */
  | 'waitingPlan'
  | 'openTask'
  | 'startedTask'
  | 'doneTask'
  | 'reply'
  | 'lastStep'
  | 'cutOffEdit'
  | 'summary'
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
   * A second quotation that the first needs: the question that was answered, what put a task off,
   * or a command's error.
   */
  aside: string | null
  /** Of a rule: it forbids, and so is kept longer than one that orders. */
  forbids?: boolean
  /** Takes the telling part of `text`. It waits until secrets are hidden, since half of one is not recognised. */
  shorten?: (text: string) => string
}

export function found(
  kind: FindingKind,
  { anchor, atMs }: Place,
  text: string,
  aside: string | null = null,
): Finding {
  return { kind, anchor, atMs, text, aside }
}

export function excerpt(
  kind: FindingKind,
  step: Place & { text: string },
  shorten: (text: string) => string,
): Finding {
  return { ...found(kind, step, step.text), shorten }
}

/** The findings as they may be shown. */
export function shownFindings(
  findings: readonly Finding[],
  hide: (text: string) => string,
): Finding[] {
  return findings.flatMap(({ shorten, ...one }) => {
    const text = shorten ? shorten(hide(one.text)) : hide(one.text)
    return text === '' ? [] : { ...one, text, aside: one.aside && hide(one.aside) }
  })
}

export const ofKind = (findings: readonly Finding[], ...kinds: FindingKind[]): Finding[] =>
  findings.filter(({ kind }) => kinds.includes(kind))
