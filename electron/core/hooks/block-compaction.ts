import path from 'node:path'
import type { Output, ParsedInput } from '../../../shared/contract'
import { blockedSessions } from '../archive/record-kinds'
import type { Context } from '../context'
import { sessionMapName } from '../dialects/session-map/traits'
import { absolutePath } from '../projects/given-paths'
import { inRepository } from '../projects/locate'
import { checkedOutBranch } from '../projects/repository'
import { TASKS } from '../write/session-map/folder'

/** The message with which to stop a session's first `/compact`. Null lets it pass. */
export async function blockCompaction(
  context: Context,
  { session, folder, trigger }: ParsedInput<'hooks.blockCompaction'>,
): Promise<Output<'hooks.blockCompaction'>> {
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
}
