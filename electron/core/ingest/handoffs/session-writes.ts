import path from 'node:path'
import memoize from 'memoize'
import { keepWriter } from '../../archive/versions'
import type { Context } from '../../context'
import { type HandoffWrite, handoffWrites, markImported } from '../../db/handoff-files'
import { handoffById, setWriter, versionsOf } from '../../db/handoffs'
import { inRepository } from '../../projects/locate'
import { canonicalPath, isForeign } from '../../system/canonical-path'
import { statOrNull } from '../../system/files'
import { WRITE_SLACK_MS } from '../transcripts/written-handoffs'
import { versionIdOf } from './version-id'

/** Each with the real path of its file, and the project in which that lies, else the session's. */
export function locatedWrites(context: Context): HandoffWrite[] {
  const placeOf = memoize((file: string): Partial<HandoffWrite> => {
    const real = canonicalPath(file)
    const folder = path.dirname(real)
    return {
      path: real,
      ...(!isForeign(real) && statOrNull(folder) && inRepository(context, folder)),
    }
  })
  return handoffWrites(context.mirror).map((write) => ({ ...write, ...placeOf(write.path) }))
}

/** Links versions to the sessions that wrote them, and recovers those that only a transcript has. */
export async function importWrites(
  context: Context,
  writes: readonly HandoffWrite[],
): Promise<boolean> {
  const { mirror } = context
  const fresh = writes.filter(({ isImported }) => !isImported)
  if (fresh.length > 0) {
    await importContents(context, fresh)
    await mirror.write(() => fresh.forEach((write) => markImported(mirror, write)))
  }

  let hasLinked = false
  for (const file of new Set(writes.map((write) => write.path))) {
    for (const { id, seenMs, sessionId, origin } of versionsOf(mirror, file)) {
      if (sessionId !== null || origin !== 'file') continue
      const distanceMs = ({ doneMs }: HandoffWrite): number => Math.abs((doneMs ?? 0) - seenMs)
      const [nearest] = writes
        .filter((write) => write.path === file && distanceMs(write) <= WRITE_SLACK_MS)
        .sort((a, b) => distanceMs(a) - distanceMs(b))
      if (nearest) await link(context, id, nearest.sessionId)
      hasLinked ||= nearest !== undefined
    }
  }
  return fresh.length > 0 || hasLinked
}

async function importContents(context: Context, writes: readonly HandoffWrite[]): Promise<void> {
  const [{ rebuildVersions }, { addVersion }] = await Promise.all([
    import('./rebuild-versions'),
    import('./versions'),
  ])
  for (const { write, file, text, isBefore } of rebuildVersions(context, writes)) {
    const { sessionId, doneMs } = write
    const bytes = Buffer.from(text)
    const known = handoffById(context.mirror, versionIdOf(file, bytes))
    if (known?.sessionId === null && !isBefore) await link(context, known.id, sessionId)
    if (known) continue
    const { project, worktree } =
      (isForeign(file) ? null : inRepository(context, path.dirname(file))) ?? write
    const seenMs = (doneMs ?? context.clock()) - Number(isBefore)
    await addVersion(context, {
      path: file,
      project,
      worktree,
      origin: 'transcript',
      sessionId,
      seenMs,
      bytes,
    })
  }
}

export async function link(
  { archive, mirror }: Context,
  id: string,
  sessionId: string,
): Promise<void> {
  await archive.write(() => keepWriter(archive, id, sessionId))
  await mirror.write(() => setWriter(mirror, id, sessionId))
}
