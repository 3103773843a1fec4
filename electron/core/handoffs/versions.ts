import path from 'node:path'
import type { Output, ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { DroppedItem } from '../../../shared/models/handoff'
import { versionTimes } from '../archive/record-kinds'
import { keptVersion } from '../archive/versions'
import type { Context } from '../context'
import { findHandoff, handoffBody, type HandoffRow, toSummary, versionsOf } from '../db/handoffs'
import { handoffBytes } from '../ingest/handoffs/read-file'
import { versionIdOf } from '../ingest/handoffs/version-id'
import { absolutePath } from '../projects/given-paths'
import { bytesInMemory } from '../system/byte-source'
import { writeNewFile } from '../system/new-file'

async function droppedBetween(
  { mirror }: Context,
  older: HandoffRow,
  newer: HandoffRow,
): Promise<DroppedItem[]> {
  const { droppedItems } = await import('../dialects/dropped')
  return droppedItems(handoffBody(mirror, older.id).content, handoffBody(mirror, newer.id).content)
}

function exactBytes({ archive }: Context, { id, path: file, state }: HandoffRow): Buffer {
  const bytes = keptVersion(archive, id)?.bytes ?? (state === 'current' ? handoffBytes(file) : null)
  if (bytes && versionIdOf(file, bytes) === id) return bytes
  throw new BatonError('unavailable', `Baton has no exact copy of this version of ${file}.`, {
    path: file,
  })
}

/** The versions of a file, newest first. One that the file returned to is there once for each time. */
export function historyOfFile({ archive, mirror }: Context, file: string): HandoffRow[] {
  const rows = versionsOf(mirror, file)
  const turns = rows
    .flatMap((row) => {
      const times = [...new Set([row.seenMs, ...(versionTimes.get(archive, row.id) ?? [])])]
      const isOnDisk = (atMs: number): boolean =>
        row.state !== 'earlier' && atMs === Math.max(...times)
      return times.map((atMs) => ({ row, atMs, isLast: isOnDisk(atMs) }))
    })
    .sort((a, b) => Number(b.isLast) - Number(a.isLast) || b.atMs - a.atMs)
    .filter(({ row }, at, all) => row !== all[at - 1]?.row)
  if (turns.length === rows.length) return rows
  return turns.map(({ row, atMs, isLast }) => ({
    ...row,
    state: isLast ? row.state : 'earlier',
    writtenMs: row.dateSource === 'stated' ? row.writtenMs : atMs,
  }))
}

export async function describeHandoff(
  context: Context,
  { id }: ParsedInput<'handoffs.get'>,
): Promise<Output<'handoffs.get'>> {
  const row = findHandoff(context.mirror, id)
  const { content, text } = handoffBody(context.mirror, row.id)
  const versions = historyOfFile(context, row.path)
  const previous = versions[versions.findIndex((version) => version.id === row.id) + 1]
  return {
    summary: toSummary(row),
    content,
    source: text,
    versionCount: versions.length,
    dropped: previous ? await droppedBetween(context, previous, row) : [],
  }
}

export async function compareVersions(
  context: Context,
  input: ParsedInput<'handoffs.compare'>,
): Promise<Output<'handoffs.compare'>> {
  const { mirror } = context
  const [older, newer] = [findHandoff(mirror, input.older), findHandoff(mirror, input.newer)]
  return {
    older: handoffBody(mirror, older.id).text,
    newer: handoffBody(mirror, newer.id).text,
    dropped: await droppedBetween(context, older, newer),
  }
}

export async function exportVersion(
  context: Context,
  { id, folder }: ParsedInput<'handoffs.export'>,
): Promise<Output<'handoffs.export'>> {
  const row = findHandoff(context.mirror, id)
  const target = path.join(absolutePath(context, folder), path.win32.basename(row.path))
  await writeNewFile(target, bytesInMemory(exactBytes(context, row)))
  return { paths: [target] }
}
