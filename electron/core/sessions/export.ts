import { existsSync } from 'node:fs'
import path from 'node:path'
import type { Output } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import { formatSize } from '../../../shared/format/amount'
import type { SessionId, Warning } from '../../../shared/models/basics'
import {
  copiesOfSession,
  type Copy,
  latestCopy,
  type OriginalPlace,
  pathOf,
} from '../archive/copies'
import { type OpenCopy, openCopy } from '../archive/read-copy'
import { isFileSpoiled } from '../archive/spoiled'
import type { Context } from '../context'
import { type SessionRow, subagentFiles } from '../db/sessions'
import { refresh } from '../sync/refresh'
import { renameOnceReleased } from '../system/held-files'
import { companionsOf } from '../ingest/copies'
import { openOriginalOrCopy, transcriptBases } from '../sources/open-transcript'
import { transcriptRoots } from '../sources/roots'
import { type ByteSource, openFile } from '../system/byte-source'
import { statOrNull } from '../system/files'
import { refuseExisting, writeNewFile } from '../system/new-file'

/** One file of a session, from the disk where it is still there and else from the archive. */
interface SessionFile {
  relativePath: string
  open: () => ByteSource & Partial<OpenCopy>
}

type Written = Output<'sessions.export'>

/** The kept generations of the session's own transcript, oldest first. */
export function generationsOf({ archive }: Context, session: SessionRow): Copy[] {
  return copiesOfSession(archive, session.sessionId).filter(
    (copy) => pathOf(copy) === session.path && copy.size > 0,
  )
}

/** The session's own transcript comes first. */
function filesOf(context: Context, session: SessionRow, generation?: number): SessionFile[] {
  const { archive, mirror } = context
  const files = new Map<string, SessionFile['open']>()
  for (const copy of copiesOfSession(archive, session.sessionId)) {
    const isOtherTranscript = copy.role === 'session' && pathOf(copy) !== session.path
    const isEmptied = copy.size === 0 && files.has(copy.relativePath)
    if (copy.root !== session.root || copy.role === 'remains' || isOtherTranscript || isEmptied)
      continue
    files.set(copy.relativePath, () => openCopy(archive, copy))
  }
  const onDisk = [session, ...subagentFiles(mirror, session), ...companionsOf(session, [])]
  for (const file of session.source === 'fragments' ? [] : onDisk) {
    if (!statOrNull(pathOf(file)) || isSpoiledOriginal(context, file)) continue
    files.set(file.relativePath, () => openFile(pathOf(file)))
  }
  for (const base of transcriptBases(context, session).places) {
    const source = isSpoiledOriginal(context, base) ? 'archive' : base.source
    files.set(
      base.relativePath,
      () => openOriginalOrCopy(context, { ...base, source }) ?? openFile(base.path),
    )
  }

  const own =
    generation === undefined
      ? files.get(session.relativePath)
      : generationOf(context, session, generation)
  if (!own) {
    throw new BatonError(
      'unavailable',
      `The transcript of session ${session.sessionId} is gone, and Baton has no copy of it.`,
    )
  }
  files.delete(session.relativePath)
  return [[session.relativePath, own] as const, ...files].map(([relativePath, open]) => ({
    relativePath,
    open,
  }))
}

function isSpoiledOriginal({ archive }: Context, file: OriginalPlace): boolean {
  const copy = latestCopy(archive, file)
  return copy !== undefined && isFileSpoiled(archive, copy)
}

function generationOf(
  context: Context,
  session: SessionRow,
  generation: number,
): SessionFile['open'] {
  const copies = generationsOf(context, session)
  const copy = copies.find((candidate) => candidate.generation === generation)
  if (copy) return () => openCopy(context.archive, copy)
  const kept = copies.map((candidate) => candidate.generation).join(', ') || 'none'
  throw new BatonError(
    'not-found',
    `Session ${session.sessionId} has no generation ${generation}. Kept: ${kept}.`,
  )
}

async function writeAll(files: (SessionFile & { target: string })[]): Promise<Written> {
  const targets = files.map(({ target }) => target)
  refuseExisting(targets)
  const warnings: Warning[] = []
  // The transcript goes last, so that an agent never finds it without its companions.
  for (const { target, open } of files.toReversed()) {
    const source = open()
    await writeNewFile(target, source).finally(source.close)
    const lostBytes = source.damagedBytes?.() ?? 0
    const message = `Its copy is damaged, so ${formatSize(lostBytes)} of it are NUL bytes. The rest is exact.`
    if (lostBytes > 0) warnings.push({ path: target, message })
  }
  return { paths: targets, warnings }
}

/** What lay beside the transcript goes to the top of the folder; the rest keeps its path. */
export function exportSession(
  context: Context,
  session: SessionRow,
  folder: string,
  generation?: number,
): Promise<Written> {
  const beside = `${path.posix.dirname(session.relativePath)}/`
  const targetOf = (relativePath: string): string =>
    path.join(
      folder,
      relativePath.startsWith(beside) ? relativePath.slice(beside.length) : relativePath,
    )
  return writeAll(
    filesOf(context, session, generation).map((file) => ({
      ...file,
      target: targetOf(file.relativePath),
    })),
  )
}

/** The files get today's time, or the agent's next sweep would delete them again. */
export async function restoreSession(context: Context, session: SessionRow): Promise<Written> {
  const roots = transcriptRoots(context).filter(({ format }) => format.agent === session.agent)
  const { root } = roots.find((known) => known.root === session.root) ?? roots[0] ?? session
  const files = filesOf(context, session).map((file) => ({
    ...file,
    target: path.join(root, file.relativePath),
  }))
  const spoiled = files.filter(({ relativePath }) =>
    isSpoiledOriginal(context, { root, relativePath }),
  )
  const moved = spoiled.map(({ target }) => {
    const aside = `${target}.${context.clock()}.damaged`
    renameOnceReleased(target, aside)
    return { path: aside, message: 'A crash had spoiled this file, so Baton moved it here.' }
  })
  // A transcript that is still there is refused, unless it lacks a file that it goes on from.
  const lacksBase = transcriptBases(context, session).places.some((base) => !existsSync(base.path))
  const { paths, warnings } = await writeAll(
    files.filter(({ target }, at) => (at === 0 && !lacksBase) || !existsSync(target)),
  )
  await refresh(context, { session: session.sessionId as SessionId })
  return { paths, warnings: [...moved, ...warnings] }
}
