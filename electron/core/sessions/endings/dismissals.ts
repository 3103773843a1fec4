import { dismissals } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { factsOf } from '../../db/files'
import type { KnownSession } from '../../db/sessions'

export function isDismissed({ archive }: Context, row: KnownSession): boolean {
  const dismissal = dismissals.get(archive, row.sessionId)
  if (dismissal === null) return false
  const { promptCount, formerCount, turn } = factsOf(row)
  const isAsCounted = formerCount !== undefined && (turn.promptAtMs ?? 0) <= formerCount.untilMs
  return (
    dismissal.promptCount >= Math.min(promptCount, isAsCounted ? formerCount.promptCount : Infinity)
  )
}

export async function setDismissed(
  context: Context,
  row: KnownSession,
  isWanted: boolean,
): Promise<void> {
  const { archive } = context
  await archive.write(() => {
    if (isWanted)
      dismissals.put(archive, row.sessionId, { promptCount: factsOf(row).promptCount }, row)
    else dismissals.remove(archive, row.sessionId)
  })
  context.changed('sessions', 'projects')
}
