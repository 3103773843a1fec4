// Turns what a caller names into a handoff and its worktree. Only an id touches the mirror.
import path from 'node:path'
import type { ParsedInput } from '../../../shared/contract'
import type { DialectId } from '../../../shared/models/handoff'
import type { Context } from '../context'
import { findHandoff, handoffBody, type HandoffBody, type HandoffRow } from '../db/handoffs'
import { sessionMapName } from '../dialects/session-map/name'
import { handoffBytes, readHandoffFile } from '../ingest/handoffs/read-file'
import { snapshots } from '../ingest/handoffs/snapshots'
import { statedLocation, versionIdOf } from '../ingest/handoffs/versions'
import { inRepository, locate, realPathOrNull } from '../projects/locate'
import { checkedOutBranch, linkedWorktrees } from '../projects/repository'
import { relativeInside, statOrNull } from '../system/files'
import type { Subject } from '../validate'
import { inHome, newestHandoffIn } from './newest-handoff'
import { absolutePath } from './paths'

export type Target = ParsedInput<'validation.get'>['target']

/** Folders that hold a project's notes, and are not the project. */
const NOTES_FOLDER =
  /[\\/](?:\.claude|\.canon|\.planning|docs?|handoffs?|memory-bank)(?:[\\/][^\\/]+){0,2}$/i

export async function subjectOf(context: Context, target: Target): Promise<Subject> {
  if ('handoff' in target)
    return subjectOfVersion(context, findHandoff(context.mirror, target.handoff))
  if ('folder' in target) return newestIn(context, absolutePath(context, target.folder))
  const given = absolutePath(context, target.file)
  const body = await readHandoffFile(given)
  const file = path.join(realPathOrNull(path.dirname(given)) ?? '', path.basename(given))
  const against = target.against && locate(context, absolutePath(context, target.against)).worktree
  const worktree = against ?? (await teamWorktreeOf(context, file, body))
  return subjectOfFile(context, file, body, worktree ?? worktreeOf(context, file, body))
}

async function newestIn(context: Context, folder: string): Promise<Subject> {
  const { file, body, worktree } = await newestHandoffIn(context, folder)
  const about = await teamWorktreeOf(context, file, body, worktree)
  return subjectOfFile(
    context,
    file,
    body,
    about ?? describedWorktree(file, body.content, worktree),
  )
}

async function teamWorktreeOf(
  context: Context,
  file: string,
  body: HandoffBody,
  userFolder?: string,
): Promise<string | null> {
  if (body.content.dialect !== 'team') return null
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

function subjectOfFile(
  context: Context,
  file: string,
  { content, text }: HandoffBody,
  worktree: string | null,
): Subject {
  const identity = identityOf(context, file, versionIdOf(file, handoffBytes(file)))
  return {
    content,
    text,
    path: file,
    worktree,
    modifiedAtMs: statOrNull(file)?.mtimeMs ?? null,
    ...identity,
  }
}

function identityOf(
  { archive }: Context,
  file: string,
  id: string,
): Pick<Subject, 'isThisVersion' | 'snapshot'> {
  return {
    isThisVersion: (bytes) => versionIdOf(file, bytes) === id,
    snapshot: snapshots.get(archive, id),
  }
}

function worktreeOf(context: Context, file: string, body: HandoffBody): string | null {
  const folder = path.dirname(file)
  const stated = (): string | null =>
    statedLocation(context, { project: null }, body).worktree ?? null
  if (relativeInside(context.places.handoffsDir, file) !== null) {
    return inHome(context).get(file)?.worktree ?? stated()
  }
  const repository = inRepository(context, folder)
  if (repository) return describedWorktree(file, body.content, repository.worktree)
  const own = folder.replace(NOTES_FOLDER, '')
  const named = stated()
  // A folder that was moved or copied keeps its name.
  return named === null || path.basename(named) === path.basename(own) ? own : named
}

/** A session map lies in the main worktree, but is named after the branch that it describes. */
export function describedWorktree(
  file: string,
  { dialect }: { dialect: DialectId },
  worktree: string,
): string {
  const isDescribed = (other: string): boolean =>
    sessionMapName(checkedOutBranch(other)) === path.basename(file)
  if (dialect !== 'session-map' || isDescribed(worktree)) return worktree
  return linkedWorktrees(worktree).find(isDescribed) ?? worktree
}
