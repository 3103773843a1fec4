import { versionTimes } from '../../archive/record-kinds'
import type { Context } from '../../context'
import type { HandoffRow } from '../../db/handoffs'
import { isExcludedProject } from '../../projects/exclusions'

const MAX_TIMES = 20

/** A version has one date. When a file returns to it, the other times keep its places in the history. */
export async function noteVersionTime(
  context: Context,
  { id, project, seenMs }: HandoffRow,
  atMs: number,
): Promise<void> {
  const { archive } = context
  if (atMs === seenMs) return
  await archive.write(() => {
    const known = versionTimes.get(archive, id) ?? []
    const times = [...new Set([...known, seenMs, atMs])].sort((a, b) => a - b)
    times.splice(1, times.length - MAX_TIMES)
    if (!isExcludedProject(context, project)) versionTimes.put(archive, id, times, { project })
  })
}
