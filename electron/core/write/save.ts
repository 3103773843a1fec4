import path from 'node:path'
import { messageOf } from '../../../shared/errors'
import type { HandoffSummary } from '../../../shared/models/handoff'
import { replacedFiles, savedVersions } from '../archive/record-kinds'
import { keepVersion, keptVersion } from '../archive/versions'
import type { Context } from '../context'
import { handoffInFile, toSummary } from '../db/handoffs'
import { link } from '../ingest/handoffs/session-writes'
import { versionIdOf } from '../ingest/handoffs/version-id'
import { inRepository, type Location } from '../projects/locate'
import { sync } from '../sync/refresh'
import { holdingLock } from '../system/lock'
import { applyChanges, type Change, type SeenFile } from './files'
import type { Job } from './job'

/** One writer at a time across all of Baton's processes, since projects share an index. */
export function exclusively<Result>(
  context: Context,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  return holdingLock(path.join(context.places.dataDir, 'writing.lock'), context.signal, work)
}

/** Keeps what the changes replace, even while other copies are turned off, then makes them. */
export async function carryOut(
  context: Context,
  location: Location,
  changes: readonly Change[],
): Promise<void> {
  const { archive } = context
  await archive.write(() => {
    for (const { file, bytes, versionOf, keepsReplaced } of changes) {
      if (bytes && versionOf === file.path) {
        // Behind a link, the mirror may know the file by either path.
        for (const name of new Set([file.path, file.realPath]))
          savedVersions.put(archive, versionIdOf(name, bytes), true, { project: location.project })
      }
      if (!file.bytes?.length) continue
      if (keepsReplaced)
        replacedFiles.put(archive, file.path, file.bytes.toString('base64'), location)
      if (versionOf === undefined) continue
      const id = versionIdOf(versionOf, file.bytes)
      if (keptVersion(archive, id)) continue
      const { project, worktree } = inRepository(context, path.dirname(versionOf)) ?? location
      keepVersion(archive, {
        id,
        path: versionOf,
        project,
        worktree,
        origin: versionOf === file.path ? 'file' : 'history',
        sessionId: null,
        seenMs: Math.floor(file.modifiedMs),
        bytes: file.bytes,
      })
    }
  })
  await applyChanges(changes)
}

/** The file is written by now, so a failure here is only a warning. */
export async function showInMirror(
  { context, project, folder, examination }: Job,
  file: SeenFile,
): Promise<{ handoff: HandoffSummary | null; warnings: string[] }> {
  const { mirror } = context
  try {
    await sync(context, { handoffs: { projects: [project], folders: [folder] } })
    const row = handoffInFile(mirror, file.path) ?? handoffInFile(mirror, file.realPath)
    const sessionId = examination?.session.id
    if (!row || sessionId === undefined)
      return { handoff: row ? toSummary(row) : null, warnings: [] }
    await link(context, row.id, sessionId)
    context.changed('handoffs', 'sessions', 'projects')
    return { handoff: toSummary({ ...row, sessionId }), warnings: [] }
  } catch (error) {
    context.log.error(`Could not show ${file.path} in the mirror`, error)
    return { handoff: null, warnings: [`The mirror does not show it yet: ${messageOf(error)}`] }
  }
}
