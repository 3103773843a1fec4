import path from 'node:path'
import type { Context } from '../../context'
import { handoffBody, handoffById } from '../../db/handoffs'
import { relativeInside } from '../../system/files'
import type { FoundFile } from './found'
import { noteSighting } from './sightings'
import { keepSnapshot } from './snapshots'
import { versionIdOf } from './version-id'
import { noteVersionTime } from './version-times'
import { type Added, addVersion } from './versions'

/** The version that a file's content is, which is added unless it is known. An outdated one is read again. */
export async function takeVersion(
  context: Context,
  file: FoundFile,
  bytes: Buffer,
  modifiedMs: number,
  isOutdated = false,
): Promise<Added> {
  const { project, worktree, earlierVersionOf, isChosen } = file
  const versionPath = earlierVersionOf ?? file.path
  const known = handoffById(context.mirror, versionIdOf(versionPath, bytes))
  const isUnchanged = known?.state === 'current' && (project === null || known.project === project)
  if (known && ((isUnchanged && !isOutdated) || earlierVersionOf !== undefined))
    return { id: known.id, problem: null }
  const inherited = known ? undefined : inheritedFromMain(context, file, versionPath, bytes)
  if (inherited) return { id: inherited.id, problem: null }

  if (known && !isUnchanged) await noteVersionTime(context, known, modifiedMs)
  const origin = earlierVersionOf === undefined ? 'file' : 'history'
  const version = {
    path: versionPath,
    project,
    worktree,
    origin,
    sessionId: null,
    seenMs: isUnchanged ? known.seenMs : modifiedMs,
    bytes,
  } as const
  const added = await addVersion(context, version, {
    isChosen,
    readFrom: file.path,
    isCommitted: isUnchanged && known.dateSource === 'commit',
  })
  if (!known && origin === 'file' && added.id !== null) await keepSnapshot(context, added.id)
  const row = origin === 'file' && added.id !== null && handoffById(context.mirror, added.id)
  if (row) {
    const body = handoffBody(context.mirror, row.id)
    await noteSighting(context, { ...row, ...body, savedMs: modifiedMs })
  }
  return added
}

/** Every linked worktree has a copy of each tracked handoff. Those are not handoffs of its own. */
function inheritedFromMain(
  { mirror }: Context,
  { project, worktree }: FoundFile,
  file: string,
  bytes: Buffer,
): ReturnType<typeof handoffById> {
  if (project === null || worktree === null || project === worktree) return undefined
  const relativePath = relativeInside(worktree, file)
  return relativePath === null
    ? undefined
    : handoffById(mirror, versionIdOf(path.join(project, relativePath), bytes))
}
