// Finds a folder's newest handoff on the disk, with no index.
import { BatonError } from '../../../shared/errors'
import type { Context } from '../context'
import type { HandoffBody } from '../db/handoffs'
import { GitError, openGit, trackedFiles } from '../git'
import { findInFolder } from '../ingest/handoffs/find-in-folder'
import { findInHome } from '../ingest/handoffs/find-in-home'
import { type FoundFile, noFindings } from '../ingest/handoffs/found'
import { handoffNames } from '../ingest/handoffs/names'
import { handoffBytes, parseHandoff } from '../ingest/handoffs/read-file'
import { locate, realPathOrNull } from '../projects/locate'
import { relativeInside, statOrNull } from '../system/files'
import { workspaceAround } from '../team/workspace/find'
import { joinedWorkspaces } from '../team/workspace/membership'

const MAX_CANDIDATES = 100

type Candidate = Pick<FoundFile, 'path' | 'isChosen'>

interface Newest {
  file: string
  body: HandoffBody
}

export function inHome(context: Context): Map<string, FoundFile> {
  const findings = noFindings()
  findInHome(context, findings)
  return findings.files
}

/** The handoff that was written last, among those of the folder's worktree and its team's about it. */
export async function newestHandoffIn(
  context: Context,
  given: string,
): Promise<Newest & { worktree: string }> {
  const folder = realPathOrNull(given)
  if (folder === null)
    throw new BatonError('not-found', `The folder ${given} does not exist.`, { path: given })
  const { worktree } = locate(context, folder)
  const around = teamAround(context, folder)
  const teams = new Set([...(around ? [around] : []), ...joinedWorkspaces(context)])
  const ofTeams = await Promise.all([...teams].map((root) => teamFiles(context, root, worktree)))
  const newest =
    (await newestOf([...(await filesIn(context, folder)), ...ofTeams.flat()])) ??
    // A team's workspace may hold nothing but handoffs about other repositories.
    (around === worktree ? await newestOf(await teamFiles(context, around, null)) : null)
  if (newest) return { ...newest, worktree }
  const message = `There is no handoff in ${worktree}. Name a file to validate it.`
  throw new BatonError('not-found', message, { path: worktree })
}

async function newestOf(files: readonly Candidate[]): Promise<Newest | null> {
  const candidates = files
    .map((file) => ({ ...file, modifiedMs: statOrNull(file.path)?.mtimeMs ?? 0 }))
    .sort((a, b) => b.modifiedMs - a.modifiedMs || b.path.localeCompare(a.path))
    .slice(0, MAX_CANDIDATES)

  let newest: (Newest & { writtenMs: number }) | null = null
  for (const { path: file, isChosen, modifiedMs } of candidates) {
    const parsed = await parseHandoff(file, handoffBytes(file))
    if (parsed.kind === 'refused' || (parsed.notHandoff !== null && !isChosen)) continue
    const writtenMs = Date.parse(parsed.content.writtenAt ?? '') || modifiedMs
    if (writtenMs > (newest?.writtenMs ?? -Infinity)) newest = { file, body: parsed, writtenMs }
  }
  return newest
}

// A damaged team must not stop the validation of a folder's own handoff. Its inbox reports it.
function passOver(context: Context, error: unknown): null {
  if (!(error instanceof BatonError)) throw error
  context.log.error('Cannot look for a team handoff', error)
  return null
}

function teamAround(context: Context, folder: string): string | null {
  try {
    return workspaceAround(context, folder)
  } catch (error) {
    return passOver(context, error)
  }
}

async function teamFiles(
  context: Context,
  root: string,
  about: string | null,
): Promise<Candidate[]> {
  const { latestTeamFiles } = await import('../team/subject')
  const files = await latestTeamFiles(context, root, about).catch((error: unknown) =>
    passOver(context, error),
  )
  return files?.map((path) => ({ path, isChosen: true })) ?? []
}

async function filesIn(context: Context, folder: string): Promise<FoundFile[]> {
  const location = locate(context, folder)
  const { worktree } = location
  const names = await handoffNames(context.settings.handoffPatterns)
  const tracked = await trackedFiles(openGit(worktree, { signal: context.signal })).catch(
    (error: unknown) => {
      if (error instanceof GitError) return []
      throw error
    },
  )
  const findings = noFindings()
  const { handoffsDir } = context.places
  findInFolder(
    { ...location, folder: worktree, tracked: tracked.filter(names.isHandoff), isAdded: true },
    names,
    handoffsDir,
    findings,
  )
  if (folder !== worktree)
    findInFolder({ ...location, folder, tracked: [], isAdded: true }, names, handoffsDir, findings)

  // A link that came with a repository must not lead out of it.
  const isInside = (file: FoundFile): boolean => {
    const real = realPathOrNull(file.path)
    return (
      real !== null &&
      relativeInside(worktree, real) !== null &&
      statOrNull(real)?.isFile() === true
    )
  }
  const pinned = [...inHome(context).values()].filter((file) => file.worktree === worktree)
  return [...[...findings.files.values()].filter(isInside), ...pinned].filter(
    (file) => file.earlierVersionOf === undefined,
  )
}
