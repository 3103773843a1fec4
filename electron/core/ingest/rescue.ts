// Takes into the archive what a transcript has lost, so that the mirror is never the only one to have it.
import { crc32 } from 'node:zlib'
import { generationsAt, latestCopy, type Original } from '../archive/copies'
import { appendContent, startGeneration } from '../archive/keep-copy'
import { openCopy } from '../archive/read-copy'
import { readRemains, remainsPlace, type Remnant } from '../archive/remains'
import { findTornLine } from '../archive/spoiled'
import type { Context } from '../context'
import { factsOf, fileById, type FileRow } from '../db/files'
import type { MessageRow } from '../db/messages'
import { sessionById } from '../db/sessions'
import { isForgotten } from '../projects/exclusions'
import { openRecords, openTranscript } from '../sources/open-transcript'
import { holdsRecord } from '../sources/with-remains'
import { bytesInMemory, withSource } from '../system/byte-source'
import { SavedProse } from '../transcripts/saved-prose'

const NOTHING = bytesInMemory(Buffer.alloc(0))

/** For a file whose original is gone: keeps the prose that its copy lacks or has damaged. */
export async function rescueProse(context: Context, fileId: number): Promise<void> {
  const { mirror, archive } = context
  const row = fileById(mirror, fileId)
  if (!row?.sessionId) return
  const file = { ...row, source: 'archive' } as const
  const messages = mirror.all<MessageRow>(
    "SELECT * FROM messages WHERE fileId = ? AND kind != 'title' ORDER BY seq",
    fileId,
  )
  const lost = withSource(openTranscript(context, file) ?? NOTHING, (known) =>
    messages.filter((message) => message.text !== null && !holdsRecord(file, known, message)),
  )
  const copy = latestCopy(archive, file)
  // For a copy that is behind, even an empty list says that it has been looked at.
  const isBehind = copy !== undefined && copy.size < row.size && !row.path.endsWith('.zst')
  if (lost.length === 0 && !isBehind) return

  const following = new Map(messages.map((message, at) => [message, messages[at + 1]]))
  const remnants = withSource(openRecords(context, file) ?? NOTHING, (records) =>
    lost.map((message): Remnant => {
      const { byteOffset, byteLength } = message
      const isInHole = records.read(byteOffset, byteLength).includes(0)
      const next = following.get(message)
      const endsTurn = message.kind === 'reply' && (!next || next.kind === 'prompt')
      const savedProse = toSavedProse(row, message, endsTurn)
      return { at: isInHole ? byteOffset : records.size, byteOffset, byteLength, savedProse }
    }),
  )
  if (!copy && row.title !== null) {
    const savedProse = toSavedProse(row, { kind: 'title', text: row.title, atMs: null }, false)
    remnants.push({ at: 0, byteOffset: 0, byteLength: 0, savedProse })
  }
  const cwd = sessionById(mirror, row.sessionId)?.cwd ?? row.cwd
  await keepRemnants(context, { ...row, sessionId: row.sessionId, cwd }, remnants, row.endedMs)
}

function toSavedProse(
  row: FileRow,
  { kind, text, atMs }: Pick<MessageRow, 'kind' | 'text' | 'atMs'>,
  endsTurn: boolean,
): SavedProse {
  const { branches, origin } = factsOf(row)
  return {
    kind: SavedProse.shape.kind.safeParse(kind).data ?? 'reply',
    text: text ?? '',
    atMs,
    cwd: row.cwd,
    branch: branches.at(-1) ?? null,
    sessionId: row.sessionId,
    isByAgent: origin?.by === 'agent',
    endsTurn,
  }
}

/** After a new generation: if a crash cut the transcript and its agent wrote on, the cut part is read too. */
export async function rescueCutPart(context: Context, file: Original): Promise<void> {
  const { archive } = context
  const [newest, previous] = generationsAt(archive, file)
  if (!newest || !previous) return
  const remnant = withSource(openCopy(archive, previous), (before) =>
    withSource(openCopy(archive, newest), (now) => {
      const torn = findTornLine(before, now)
      const copy = { size: previous.size, crc: previous.crc }
      return (
        torn && {
          ...torn,
          at: torn.byteOffset,
          crc: crc32(now.read(torn.byteOffset, torn.byteLength)),
          copy,
        }
      )
    }),
  )
  if (remnant) await keepRemnants(context, file, [remnant], newest.modifiedMs)
}

async function keepRemnants(
  context: Context,
  file: Original,
  remnants: Remnant[],
  modifiedMs: number,
): Promise<void> {
  const { archive } = context
  const name = (remnant: Remnant): string =>
    'savedProse' in remnant
      ? `${remnant.savedProse.atMs} ${remnant.savedProse.text}`
      : `${remnant.copy.size} ${remnant.copy.crc}`
  const known = new Set(readRemains(archive, file).map(name))
  const lines = remnants.filter((one) => !known.has(name(one))).map((one) => JSON.stringify(one))
  const original = { ...file, ...remainsPlace(file), role: 'remains' } as const
  const options = {
    nowMs: context.clock(),
    mayWrite: () => !isForgotten(context, file.sessionId, file.cwd),
  }
  const copy =
    generationsAt(archive, original)[0] ??
    (await startGeneration(archive, original, undefined, options))
  if (!copy || (copy.size > 0 && lines.length === 0)) return
  const kept = withSource(openCopy(archive, copy), ({ read, size }) => read(0, size))
  const source = bytesInMemory(Buffer.concat([kept, Buffer.from(`${lines.join('\n')}\n`)]))
  await appendContent(archive, copy, { source, stamp: '', modifiedMs }, options)
}
