import path from 'node:path'
import { keepWriter } from '../../archive/versions'
import type { Context } from '../../context'
import { fileById } from '../../db/files'
import { type HandoffWrite, handoffWrites, markImported } from '../../db/handoff-files'
import { handoffById, setWriter, versionsOf } from '../../db/handoffs'
import { messageAt } from '../../db/messages'
import { inRepository, isForeign, realPathOrNull } from '../../projects/locate'
import { withReadBack } from '../../sources/read-back'
import { memoise } from '../../system/memoise'
import { handoffsWrittenBy } from '../transcripts/written-handoffs'

/** A file is modified just before the tool's result is recorded. */
const WRITE_SLACK_MS = 15_000

/** Each with the real path of its file, and the project in which that lies, else the session's. */
export function locatedWrites(context: Context): HandoffWrite[] {
  const placeOf = memoise((file: string): Partial<HandoffWrite> => {
    const folder = isForeign(file) ? null : realPathOrNull(path.dirname(file))
    if (folder === null) return {}
    return { path: path.join(folder, path.basename(file)), ...inRepository(context, folder) }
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
  for (const write of fresh) {
    await importContent(context, write)
    await mirror.write(() => markImported(mirror, write))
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

async function importContent(context: Context, write: HandoffWrite): Promise<void> {
  const bytes = wholeContentOf(context, write)
  if (!bytes) return
  const { addVersion, versionIdOf } = await import('./versions')
  const { path: file, project, worktree, sessionId, doneMs } = write
  const known = handoffById(context.mirror, versionIdOf(file, bytes))
  if (known) return known.sessionId === null ? link(context, known.id, sessionId) : undefined
  const seenMs = doneMs ?? context.clock()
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

function wholeContentOf(
  context: Context,
  { fileId, seq, path: written }: HandoffWrite,
): Buffer | null {
  const file = fileById(context.mirror, fileId)
  const message = messageAt(context.mirror, fileId, seq)
  const recorded = file && message && withReadBack(context, file, (readBack) => readBack(message))
  if (!file || recorded?.event.kind !== 'call') return null
  const writes = handoffsWrittenBy(
    recorded.event.action,
    recorded.entry.cwd ?? file.cwd,
    context.places.home,
  )
  const isSame = (one: string): boolean => (realPathOrNull(one) ?? one) === written
  const write = writes.length === 1 ? writes[0] : writes.find((one) => isSame(one.file))
  const text = write?.wholeText ?? null
  return text === null ? null : Buffer.from(text)
}

export async function link(
  { archive, mirror }: Context,
  id: string,
  sessionId: string,
): Promise<void> {
  await archive.write(() => keepWriter(archive, id, sessionId))
  await mirror.write(() => setWriter(mirror, id, sessionId))
}
