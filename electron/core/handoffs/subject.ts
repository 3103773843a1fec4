// Turns what a caller names into a handoff and its worktree. Only an id touches the mirror.
import path from 'node:path'
import type { ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { DialectId } from '../../../shared/models/handoff'
import { type Sighting, sightings, snapshots } from '../archive/record-kinds'
import type { Context } from '../context'
import { findHandoff, handoffBody, type HandoffBody, type HandoffRow } from '../db/handoffs'
import { TRAITS } from '../dialects/traits'
import { worktreeNamedBy } from '../ingest/handoffs/find-in-folder'
import { findInHome } from '../ingest/handoffs/find-in-home'
import { noFindings } from '../ingest/handoffs/found'
import { handoffBytes, readHandoffFile } from '../ingest/handoffs/read-file'
import { noteSighting } from '../ingest/handoffs/sightings'
import { versionIdOf } from '../ingest/handoffs/version-id'
import { statedLocation } from '../ingest/handoffs/versions'
import { absolutePath } from '../projects/given-paths'
import { inRepository, locate } from '../projects/locate'
import { realPathOrNull } from '../system/canonical-path'
import { relativeInside, statOrNull } from '../system/files'
import { takeSnapshot } from '../validate/snapshot'
import type { Subject, VersionRecord } from '../validate/subject'
import { currentHandoff } from './current'

export type CheckTarget = ParsedInput<'validation.get'>['target']

/** Folders that hold a project's notes, and are not the project. */
const NOTES_FOLDER =
  /[\\/](?:\.claude|\.canon|\.planning|docs?|handoffs?|memory-bank)(?:[\\/][^\\/]+){0,2}$/i

export async function subjectOfTarget(context: Context, target: CheckTarget): Promise<Subject> {
  if ('handoff' in target)
    return subjectOfVersion(context, findHandoff(context.mirror, target.handoff))
  if ('folder' in target) return currentSubject(context, absolutePath(context, target.folder))
  const given = absolutePath(context, target.file)
  const body = await readHandoffFile(given)
  const file = path.join(realPathOrNull(path.dirname(given)) ?? '', path.basename(given))
  const against = target.against && locate(context, absolutePath(context, target.against)).worktree
  const worktree = against ?? (await teamWorktreeOf(context, file, body))
  return subjectOfFile(context, file, body, worktree ?? worktreeOfFile(context, file, body))
}

async function currentSubject(context: Context, given: string): Promise<Subject> {
  const folder = realPathOrNull(given)
  if (folder === null)
    throw new BatonError('not-found', `The folder ${given} does not exist.`, { path: given })
  const { worktree } = locate(context, folder)
  const handoff = await currentHandoff(context, folder)
  if (!handoff) {
    const message = `There is no handoff in ${worktree}. Name a file to validate it.`
    throw new BatonError('not-found', message, { path: worktree })
  }
  const about = await teamWorktreeOf(context, handoff.file, handoff, worktree)
  return subjectOfFile(context, handoff.file, handoff, about ?? worktree)
}

async function teamWorktreeOf(
  context: Context,
  file: string,
  body: HandoffBody,
  userFolder?: string,
): Promise<string | null> {
  if (!TRAITS[body.content.dialect].isAboutOtherRepository) return null
  return (await import('../team/subject')).worktreeOfTeamHandoff(context, file, body, userFolder)
}

export function subjectOfVersion(context: Context, row: HandoffRow): Subject {
  const modifiedAtMs = row.state === 'current' ? (statOrNull(row.path)?.mtimeMs ?? null) : null
  const { content, text } = handoffBody(context.mirror, row.id)
  // A version that has left the disk has no file time, so the mirror's date stands in.
  const date = modifiedAtMs === null && {
    writtenAt: new Date(row.writtenMs).toISOString(),
    hasTimeOfDay: row.hasTimeOfDay === 1,
  }
  const worktree = row.worktree && describedWorktree(row.path, row, row.worktree)
  const place = { path: row.path, worktree, modifiedAtMs }
  return {
    content: { ...content, ...date },
    text,
    ...place,
    ...identityOf(context, row.path, row.id),
  }
}

async function subjectOfFile(
  context: Context,
  file: string,
  { content, text }: HandoffBody,
  worktree: string | null,
): Promise<Subject> {
  const id = versionIdOf(file, handoffBytes(file))
  const modifiedAtMs = statOrNull(file)?.mtimeMs ?? null
  const place = { path: file, worktree, content, text }
  if (worktree !== null && modifiedAtMs !== null && relativeInside(worktree, file) !== null) {
    const { project } = locate(context, worktree)
    const savedMs = Math.floor(modifiedAtMs)
    await noteSighting(context, { ...place, id, project, savedMs }, async (folder) => {
      const { files } = await takeSnapshot(folder, savedMs, { signal: context.signal })
      return files.map((one) => one.path)
    })
  }
  return { ...place, modifiedAtMs, ...identityOf(context, file, id) }
}

function identityOf(
  { archive }: Context,
  file: string,
  id: string,
): VersionRecord & Pick<Subject, 'seenBefore'> {
  const recordOf = (version: string, sighting?: Sighting): VersionRecord => ({
    isThisVersion: (bytes) => versionIdOf(file, bytes) === version,
    snapshot: snapshots.get(archive, version),
    sighting,
  })
  const seen = sightings.get(archive, file) ?? []
  const at = seen.findIndex((sighting) => sighting.id === id)
  return {
    ...recordOf(id, seen[at]),
    seenBefore: seen
      .slice(0, Math.max(at, 0))
      .map((sighting) => ({ ...recordOf(sighting.id), sighting })),
  }
}

function worktreeOfFile(context: Context, file: string, body: HandoffBody): string | null {
  const folder = path.dirname(file)
  const stated = (): string | null =>
    statedLocation(context, { project: null }, body).worktree ?? null
  if (relativeInside(context.places.handoffsDir, file) !== null) {
    const findings = noFindings()
    findInHome(context, findings)
    return findings.files.get(file)?.worktree ?? stated()
  }
  const repository = inRepository(context, folder)
  if (repository) return describedWorktree(file, body.content, repository.worktree)
  const own = folder.replace(NOTES_FOLDER, '')
  const named = stated()
  // A folder that was moved or copied keeps its name.
  return named === null || path.basename(named) === path.basename(own) ? own : named
}

/** A handoff can lie in the main worktree, and be named after the branch that it describes. */
export function describedWorktree(
  file: string,
  { dialect }: { dialect: DialectId },
  worktree: string,
): string {
  const { fileNameForBranch } = TRAITS[dialect]
  return (fileNameForBranch && worktreeNamedBy(file, worktree, fileNameForBranch)) ?? worktree
}
