import { createLane, type Lane } from '../../../shared/lane'
import type { SessionId } from '../../../shared/models/basics'
import type { Context } from '../context'
import { fileAt } from '../db/files'
import { checkCopies, checkDatabase } from '../ingest/check-archive'
import { copyChore, keepUp } from './keep-up'

const COPY_DELAY_MS = 3000
const CHECK_DELAY_MS = 5000
const CHECK_GAP_MS = 60 * 60_000

export interface ArchiveLane extends Lane {
  /** For a transcript that has grown. Looking at all of them would keep a long history busy. */
  requestFile: (path: string) => void
}

/** A request copies all that is new and, once an hour at most, checks what is due. */
export function followArchive(context: Context, onError: (error: unknown) => void): ArchiveLane {
  const copies = createLane(
    async () => {
      // Indexing comes first. The survey asks again when it is over.
      if (context.activity.progress?.stage === 'indexing') return
      await keepUp(context, 'all')
      checks.request()
    },
    COPY_DELAY_MS,
    onError,
  )

  const checks = createLane(
    async () => {
      checkDatabase(context)
      await checkCopies(context, 'due')
    },
    CHECK_DELAY_MS,
    onError,
    CHECK_GAP_MS,
  )

  return {
    request: copies.request,
    requestFile(path) {
      const session = fileAt(context.mirror, path)?.sessionId as SessionId | null | undefined
      if (!session) return
      context.chores.add(copyChore({ session }), async () => {
        // Only a look at all of them reports a problem, or takes the report back.
        if (!(await keepUp(context, { session }))) copies.request()
      })
    },
    async close() {
      await Promise.all([copies.close(), checks.close()])
    },
  }
}
