import { exitReasons } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { isForgotten } from '../../projects/exclusions'
import { locate } from '../../projects/locate'

export async function keepExitReason(
  context: Context,
  sessionId: string,
  folder: string,
  reason: string,
): Promise<void> {
  if (isForgotten(context, sessionId, folder)) return
  const { archive, clock } = context
  const owner = { sessionId, project: locate(context, folder).project }
  await archive.write(() => exitReasons.put(archive, sessionId, { reason, atMs: clock() }, owner))
}
