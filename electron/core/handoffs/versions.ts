import path from 'node:path'
import type { Output, ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { DroppedItem } from '../../../shared/models/handoff'
import { keptVersion } from '../archive/versions'
import type { Context } from '../context'
import { findHandoff, handoffBody, type HandoffRow, toSummary, versionsOf } from '../db/handoffs'
import { handoffBytes } from '../ingest/handoffs/read-file'
import { versionIdOf } from '../ingest/handoffs/versions'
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

export async function describeHandoff(
  context: Context,
  { id }: ParsedInput<'handoffs.get'>,
): Promise<Output<'handoffs.get'>> {
  const row = findHandoff(context.mirror, id)
  const { content, text } = handoffBody(context.mirror, row.id)
  const versions = versionsOf(context.mirror, row.path)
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
