import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import type { DroppedItem, HandoffSummary } from '../../../shared/models/handoff'
import { keptVersion } from '../archive/versions'
import type { Context } from '../context'
import {
  findHandoff,
  handoffBody,
  handoffInFile,
  type HandoffRow,
  listHandoffs,
  toSummary,
  versionsOf,
} from '../db/handoffs'
import { refreshHandoffs } from '../ingest/handoffs'
import { handoffBytes, readHandoffFile } from '../ingest/handoffs/read-file'
import { addVersion, versionIdOf } from '../ingest/handoffs/versions'
import { inRepository, realPathOrNull } from '../projects/locate'
import { bytesInMemory } from '../system/byte-source'
import { writeNewFile } from '../system/new-file'
import type { SomeHandlers } from './handler'
import { openReference } from './open-reference'
import { absolutePath, projectAt } from './paths'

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

async function addFile(context: Context, given: string): Promise<HandoffSummary> {
  await readHandoffFile(given)
  const file = realPathOrNull(given) ?? given
  await context.settingsFile.update(({ handoffFiles }) => ({
    handoffFiles: [...new Set([...handoffFiles, file])],
  }))
  const projects = [
    inRepository(context, path.dirname(file))?.project ?? projectAt(context, path.dirname(file)),
  ]
  await refreshHandoffs(context, { projects, folders: [] })
  context.changed('settings')
  const row = handoffInFile(context.mirror, file)
  if (row) return toSummary(row)
  throw new BatonError('refused', `${file} belongs to a project that is excluded.`, { path: file })
}

export const handlers = {
  'handoffs.list': (context, { project, versions }) =>
    listHandoffs(context.mirror, projectAt(context, project), versions).map(toSummary),

  async 'handoffs.get'(context, { id }) {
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
  },

  'handoffs.readFile': async (context, input) =>
    (await readHandoffFile(absolutePath(context, input.path))).content,

  'handoffs.versions': ({ mirror }, { id }) =>
    versionsOf(mirror, findHandoff(mirror, id).path).map(toSummary),

  async 'handoffs.compare'(context, input) {
    const { mirror } = context
    const [older, newer] = [findHandoff(mirror, input.older), findHandoff(mirror, input.newer)]
    return {
      older: handoffBody(mirror, older.id).text,
      newer: handoffBody(mirror, newer.id).text,
      dropped: await droppedBetween(context, older, newer),
    }
  },

  'handoffs.add': (context, input) => addFile(context, absolutePath(context, input.path)),

  async 'handoffs.import'(context, input) {
    const project = projectAt(context, input.project)
    // It has no path, and its name must not resolve to some other file.
    const name = `(dropped)/${path.win32.basename(input.name)}`
    const bytes = Buffer.from(input.base64, 'base64')
    const version = {
      path: name,
      project,
      worktree: project,
      sessionId: null,
      seenMs: context.clock(),
      bytes,
    }
    const { id, problem } = await addVersion(
      context,
      { ...version, origin: 'import' },
      { isChosen: true },
    )
    if (id === null)
      throw new BatonError('refused', `${input.name}: ${problem ?? 'Its project is excluded.'}`)
    context.changed('handoffs', 'projects', 'status')
    return toSummary(findHandoff(context.mirror, id))
  },

  async 'handoffs.export'(context, { id, folder }) {
    const row = findHandoff(context.mirror, id)
    const target = path.join(absolutePath(context, folder), path.win32.basename(row.path))
    await writeNewFile(target, bytesInMemory(exactBytes(context, row)))
    return { paths: [target] }
  },

  async 'handoffs.openInEditor'(context, { id, reference }) {
    await openReference(context, findHandoff(context.mirror, id), reference)
    return null
  },
} satisfies SomeHandlers
