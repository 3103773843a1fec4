// Whatever a process has read into the mirror, the same process keeps in the archive.
import type { Scope } from '../../../shared/contract/mirror'
import { backUpDatabase } from '../archive/backups'
import type { Context } from '../context'
import { refreshCopies } from '../ingest/copies'
import { refreshTranscripts } from '../ingest/transcripts'

const COPYING = 'copy '
/** The name of the chore that copies a scope. */
export const copyChore = (scope: Scope): string => COPYING + JSON.stringify(scope)

/** Soon, and at the latest when the core closes. */
export function oweCopies(context: Context, scope: Scope): void {
  context.chores.add(copyChore(scope), () => keepUp(context, scope))
}

export function oweBackup(context: Context): void {
  context.chores.add('backup', () => backUpDatabase(context.archive, 'due', context.signal))
}

/** Copies what is new in the scope, and backs up the database. False if a file could not be copied. */
export async function keepUp(context: Context, scope: Scope, isThorough = false): Promise<boolean> {
  const covered = scope === 'all' ? COPYING : copyChore(scope)
  context.chores.drop((name) => name === 'backup' || name.startsWith(covered))
  const { isComplete, isMirrorStale } = await refreshCopies(context, scope, isThorough)
  if (isMirrorStale) await refreshTranscripts(context, scope, { waits: isThorough })
  await backUpDatabase(context.archive, isThorough ? 'current' : 'due', context.signal)
  return isComplete
}
