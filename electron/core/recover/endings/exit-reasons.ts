import { recordsOf } from '../../archive/records'
import type { Context } from '../../context'
import { isForgotten } from '../../projects/exclusions'
import { locate } from '../../projects/locate'

/** What the agent told its SessionEnd hook. A closed terminal leaves no other sign. */
export interface ExitReason {
  reason: string
  atMs: number
}

/** By session id. */
export const exitReasons = recordsOf<ExitReason>('exit-reason')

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
