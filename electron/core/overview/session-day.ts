import type { SessionDay } from '../../../shared/models/timeline'
import type { Context } from '../context'
import type { SessionRow } from '../db/sessions'
import { isSameDayIn, marksUpTo, promptsBetween, worksAfter } from '../db/timeline'
import { shortMessage } from '../recover/findings/quoting'
import { headAndTail } from '../recover/log/calls'
import { hideSecrets } from '../secrets'
import type { SecretLookup } from '../sources/known-secrets'

const NO_WORK = { seq: -1, activeMs: 0, promptCount: 0, editCount: 0, compactionCount: 0 }
const MOST_REQUESTS = 3
const MAX_READ_CHARS = 4000
const MAX_REQUEST_CHARS = 120

/** What a session did on the day whose work ended at `atMs`. */
export async function describeDay(
  { mirror }: Context,
  lookUp: SecretLookup,
  { id, sessionId }: SessionRow,
  atMs: number,
  timeZone: string,
): Promise<SessionDay> {
  const [end = NO_WORK, ...earlier] = marksUpTo(mirror, id, atMs)
  const before = earlier.find((mark) => !isSameDayIn(timeZone, mark.atMs, atMs))
  const start = before ?? NO_WORK
  const isLast = !worksAfter(mirror, id, atMs)
  const prompts =
    before || !isLast ? promptsBetween(mirror, id, start.seq, end.seq, MOST_REQUESTS) : []
  const hidden =
    prompts.length > 0
      ? await hideSecrets(
          prompts.map(({ text }) => headAndTail(text, MAX_READ_CHARS)),
          await lookUp({ session: sessionId }),
        )
      : []
  return {
    isFirst: !before,
    isLast,
    firstSeq: prompts[0]?.seq ?? start.seq + 1,
    activeMs: end.activeMs - start.activeMs,
    // A prompt that waited in the queue overnight may have been taken back.
    promptCount: Math.max(0, end.promptCount - start.promptCount),
    editCount: end.editCount - start.editCount,
    compactionCount: end.compactionCount - start.compactionCount,
    requests: hidden.map((text) => shortMessage(text, MAX_REQUEST_CHARS)),
  }
}
