import type { SessionId } from '../../../shared/models/basics'
import type { Context } from '../context'
import { fileAt } from '../db/files'
import { createLane, type Lane } from '../watch/lane'
import { refreshCopies } from '../ingest/copies'

/** Appends are gathered, since each write to a copy starts a new gzip member. */
const COPY_DELAY_MS = 5000

export interface CopyLane extends Lane {
  /** For a transcript that has grown. Looking at all of them would keep a long history busy. */
  requestFile: (path: string) => void
}

export function followCopies(context: Context, onError: (error: unknown) => void): CopyLane {
  const grown = new Set<string>()
  let needsAll = false

  const lane = createLane(
    async () => {
      // Indexing comes first. The survey asks again when it is over.
      if (context.activity.progress?.stage === 'indexing') return
      const ids = new Set(
        [...grown].flatMap((path) => fileAt(context.mirror, path)?.sessionId ?? []),
      )
      grown.clear()
      for (const id of needsAll ? [] : ids) {
        // Only a look at all of them reports a problem, or takes the report back.
        if (!(await refreshCopies(context, { session: id as SessionId }, false))) needsAll = true
      }
      if (!needsAll) return
      needsAll = false
      if (!(await refreshCopies(context, 'all', false))) needsAll = true
    },
    COPY_DELAY_MS,
    onError,
  )

  return {
    request() {
      needsAll = true
      lane.request()
    },
    requestFile(path) {
      grown.add(path)
      lane.request()
    },
    close: lane.close,
  }
}
