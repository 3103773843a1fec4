import type { Context } from '../context'
import { callsRunningAt, type CommitCall, commitCallAt } from '../db/commit-calls'
import { resultOf } from '../db/messages'
import type { SessionRow } from '../db/sessions'
import type { Commit } from '../git/commits'
import { withReadBack } from '../sources/read-back'
import { textOf } from '../transcripts/text-of'

/** Shorter ones, such as "fix", stand in any text. */
const LEAST_SUBJECT_CHARS = 12

/**
 * The call that made a commit. A script or a subagent can commit with no `git commit` to be seen:
 * then it is a call in one of `sessions` that ran at that moment and names the commit.
 */
export function findCommitCall(
  context: Context,
  project: string,
  { at, sha, subject }: Commit,
  sessions: readonly SessionRow[],
): CommitCall | undefined {
  const { mirror } = context
  const plain = commitCallAt(mirror, project, at)
  if (plain) return plain
  const names = [sha.slice(0, 7), ...(subject.length >= LEAST_SUBJECT_CHARS ? [subject] : [])]
  for (const session of sessions) {
    const call = callsRunningAt(mirror, session.id, at).find((running) =>
      withReadBack(context, session, (readBack) =>
        [running, resultOf(mirror, running)].some((message) => {
          const event = message && readBack(message)?.event
          return event && names.some((name) => textOf(event).includes(name))
        }),
      ),
    )
    if (!call) continue
    return {
      sessionId: session.sessionId,
      anchor: { subagent: null, seq: call.seq },
      atMs: call.atMs,
    }
  }
  return undefined
}
