import { dismissals } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { factsOf } from '../../db/files'
import type { KnownSession } from '../../db/sessions'

const promptCountOf = (row: KnownSession): number => factsOf(row).promptCount

export function isDismissed({ archive }: Context, row: KnownSession): boolean {
  const dismissal = dismissals.get(archive, row.sessionId)
  return dismissal !== null && dismissal.promptCount >= promptCountOf(row)
}

export async function setDismissed(
  context: Context,
  row: KnownSession,
  isWanted: boolean,
): Promise<void> {
  const { archive } = context
  await archive.write(() => {
    if (isWanted) dismissals.put(archive, row.sessionId, { promptCount: promptCountOf(row) }, row)
    else dismissals.remove(archive, row.sessionId)
  })
  context.changed('sessions', 'projects')
}
