// Hooks call these, so nothing here opens the mirror or loads a parser.
import path from 'node:path'
import { recordsOf } from '../archive/records'
import { SCRATCH_CAVEAT } from '../dialects/session-map/labels'
import { sessionMapName } from '../dialects/session-map/name'
import { inRepository, locate } from '../projects/locate'
import { checkedOutBranch } from '../projects/repository'
import { newestMap, TASKS } from '../write/session-map/folder'
import type { SomeHandlers } from './handler'
import { absolutePath } from './paths'

const blockedSessions = recordsOf<true>('blocked-compaction')

export const handlers = {
  'sessionMaps.latest'(context, { folder }) {
    const map = newestMap(locate(context, absolutePath(context, folder)).project)
    return (
      map && {
        path: map.path,
        modifiedAt: new Date(map.modifiedMs).toISOString(),
        caveat: SCRATCH_CAVEAT,
      }
    )
  },

  async 'sessionMaps.blockCompaction'(context, { session, folder, trigger }) {
    if (trigger !== 'manual' || !context.settings.blockFirstCompaction) return null
    // Outside git there can be no map to ask for.
    const location = inRepository(context, absolutePath(context, folder))
    if (!location) return null
    const { archive } = context
    const isFirst = await archive.write(() => {
      if (blockedSessions.get(archive, session)) return false
      blockedSessions.put(archive, session, true, { sessionId: session, project: location.project })
      return true
    })
    const map = path.join(
      location.project,
      TASKS,
      sessionMapName(checkedOutBranch(location.worktree)),
    )
    return isFirst
      ? `Compaction drops this session's reasoning. To keep it, write the session map ${map} first: baton create --dialect session-map. Then run /compact again, which goes through.`
      : null
  },
} satisfies SomeHandlers
