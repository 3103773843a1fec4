import { recordsOf } from '../../archive/records'
import type { Context } from '../../context'
import { factsOf } from '../../db/files'
import type { SessionRow } from '../../db/sessions'

/** By session id. A dismissal holds for one ending: the next prompt lifts it. */
const dismissals = recordsOf<{ promptCount: number }>('dismissal')

const promptCountOf = (row: SessionRow): number => factsOf(row).promptCount

export function isDismissed({ archive }: Context, row: SessionRow): boolean {
  const dismissal = dismissals.get(archive, row.sessionId)
  return dismissal !== null && dismissal.promptCount >= promptCountOf(row)
}

export async function setDismissed(
  context: Context,
  row: SessionRow,
  isWanted: boolean,
): Promise<void> {
  const { archive } = context
  await archive.write(() => {
    if (isWanted) dismissals.put(archive, row.sessionId, { promptCount: promptCountOf(row) }, row)
    else dismissals.remove(archive, row.sessionId)
  })
  context.changed('sessions', 'projects')
}
