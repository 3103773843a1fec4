// Where a session's work is now.
import { existsSync } from 'node:fs'
import { BatonError } from '../../../shared/errors'
import { relocations } from '../archive/record-kinds'
import type { Context } from '../context'
import type { KnownSession } from '../db/sessions'
import { existingFolder } from '../projects/given-paths'
import { movedTo } from '../projects/moves'

/** A folder that is gone may have been a worktree, so the repository above it proves nothing. */
export function recordedFolder({ cwd, worktree }: KnownSession): string | null {
  if (cwd === null || worktree === null) return worktree ?? cwd
  return existsSync(cwd) || !existsSync(worktree) ? worktree : cwd
}

/** Where the session's folder has gone: by the user's word, else by what Baton saw. Null if it has not moved. */
export function movedFolder(context: Context, row: KnownSession): string | null {
  const from = recordedFolder(row)
  return from === null ? null : (relocations.get(context.archive, from) ?? movedTo(context, from))
}

/** Says where the folder is now, for every session in it. Null takes that back. */
export async function relocateSession(
  context: Context,
  row: KnownSession,
  folder: string | null,
): Promise<void> {
  const { archive } = context
  const from = recordedFolder(row)
  if (from === null) throw new BatonError('refused', `Session ${row.sessionId} recorded no folder.`)
  const to = folder === null ? null : existingFolder(context, folder)
  await archive.write(() => {
    if (to === null) relocations.remove(archive, from)
    else relocations.put(archive, from, to, { project: row.project })
  })
  context.changed('sessions')
}
