// Handoffs that the user brings in by hand.
import path from 'node:path'
import type { Output, ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { HandoffSummary } from '../../../shared/models/handoff'
import type { Context } from '../context'
import { findHandoff, handoffInFile, toSummary } from '../db/handoffs'
import { readHandoffFile } from '../ingest/handoffs/read-file'
import { addVersion } from '../ingest/handoffs/versions'
import { projectAt } from '../projects/given-paths'
import { inRepository } from '../projects/locate'
import { sync } from '../sync/refresh'
import { realPathOrNull } from '../system/canonical-path'

export async function addHandoffFile(context: Context, given: string): Promise<HandoffSummary> {
  await readHandoffFile(given)
  const file = realPathOrNull(given) ?? given
  await context.settingsFile.update(({ handoffFiles }) => ({
    handoffFiles: [...new Set([...handoffFiles, file])],
  }))
  const projects = [
    inRepository(context, path.dirname(file))?.project ?? projectAt(context, path.dirname(file)),
  ]
  await sync(context, { handoffs: { projects, folders: [] } })
  context.changed('settings')
  const row = handoffInFile(context.mirror, file)
  if (row) return toSummary(row)
  throw new BatonError('refused', `${file} belongs to a project that is excluded.`, { path: file })
}

export async function importHandoff(
  context: Context,
  input: ParsedInput<'handoffs.import'>,
): Promise<Output<'handoffs.import'>> {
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
}
