// Which call made a commit. The timeline, the outline and `baton why` all ask here.
import { tryOrNull } from '../../../shared/errors'
import type { Commit } from '../../../shared/models/timeline'
import type { Context } from '../context'
import { callsRunningAt, commitCallsAt } from '../db/commit-calls'
import { fileById } from '../db/files'
import { type MessageRow, resultOf } from '../db/messages'
import type { SessionRow } from '../db/sessions'
import type { Place } from '../recover/log/steps'
import { withReadBack } from '../sources/read-back'
import { textOf } from '../transcripts/text-of'
import { withoutFormatting } from './written-lines'

export interface CommitCall extends Place {
  sessionId: string
}

/** While a call takes longer, as it does when it waits for approval, anyone may commit. */
const BRIEF_CALL_MS = 30_000
/** Shorter ones, such as "fix", stand in any text. */
const LEAST_SUBJECT_CHARS = 12

/**
 * A `git commit` that ran when the commit was written, and was brief or names it. A script or a
 * subagent can commit with none to be seen, so in `sessions` any call that names it counts too.
 */
export function findCommitCall(
  context: Context,
  commit: Commit,
  sessions: readonly SessionRow[] = [],
): CommitCall | undefined {
  const { mirror } = context
  const atMs = Date.parse(commit.at)
  function madeIt(call: MessageRow, isCommitCall: boolean): boolean {
    const result = resultOf(mirror, call)
    if (!result) return false
    if (isCommitCall && (result.atMs ?? Infinity) - (call.atMs ?? 0) <= BRIEF_CALL_MS) return true
    // One transcript that cannot be read must not fail a whole timeline.
    return tryOrNull(() => ranAndNames(context, call, result, commit)) ?? false
  }
  const call =
    commitCallsAt(mirror, commit.project, atMs).find((one) => madeIt(one, true)) ??
    sessions.flatMap(({ id }) => callsRunningAt(mirror, id, atMs)).find((one) => madeIt(one, false))
  const file = call && fileById(mirror, call.fileId)
  if (!call || !file?.sessionId) return undefined
  const anchor = { subagent: file.subagentId, seq: call.seq }
  return { sessionId: file.sessionId, anchor, atMs: call.atMs }
}

/** A user who refuses a call may well commit by hand, with the message that it proposed. */
function ranAndNames(
  context: Context,
  call: MessageRow,
  result: MessageRow,
  { sha, subject }: Commit,
): boolean {
  const file = fileById(context.mirror, call.fileId)
  if (!file) return false
  const [asked, answered] = withReadBack(context, file, (readBack) =>
    [call, result].map((message) => readBack(message)?.event),
  )
  if (!asked || answered?.kind !== 'result') return false
  if (answered.text.includes(sha.slice(0, 7))) return true
  if (answered.stop === 'refused' || subject.length < LEAST_SUBJECT_CHARS) return false
  return withoutFormatting(textOf(asked) + answered.text).includes(withoutFormatting(subject))
}
