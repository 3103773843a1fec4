// Whatever a process has read into the mirror, the same process keeps in the archive.
import type { Scope } from '../../../shared/contract/mirror'
import { backUpDatabase } from '../archive/backups'
import type { Context } from '../context'
import { refreshCopies } from '../ingest/copies'
import { refreshTranscripts } from '../ingest/transcripts'

/** Soon, and at the latest when the core closes. */
export function oweCopies(context: Context, scope: Scope): void {
  context.chores.add(JSON.stringify(scope), () => keepUp(context, scope))
}

export function oweBackup(context: Context): void {
  context.chores.add('backup', () => backUpDatabase(context.archive, 'due', context.signal))
}

/** Copies what is new in the scope, and backs up the database. False if a file could not be copied. */
export async function keepUp(context: Context, scope: Scope, isThorough = false): Promise<boolean> {
  context.chores.drop((name) => scope === 'all' || ['backup', JSON.stringify(scope)].includes(name))
  const { isComplete, isMirrorStale } = await refreshCopies(context, scope, isThorough)
  if (isMirrorStale) await refreshTranscripts(context, scope, { waits: isThorough })
  await backUpDatabase(context.archive, isThorough ? 'current' : 'due', context.signal)
  return isComplete
}
