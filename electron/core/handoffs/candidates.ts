// The files that can be a folder's current handoff. The mirror only spares work here, if there is one.
import { BatonError } from '../../../shared/errors'
import type { Context } from '../context'
import { handoffFilesIn } from '../db/handoff-files'
import { handoffInFile, type HandoffRow } from '../db/handoffs'
import type { Mirror } from '../db/open'
import { repositoryState } from '../db/repositories'
import { trackedFiles } from '../git/files'
import { openGit } from '../git/open'
import { findInFolder, type SearchRoot } from '../ingest/handoffs/find-in-folder'
import { findAddedFiles, findInHome } from '../ingest/handoffs/find-in-home'
import { addFound, type Findings, type FoundFile, noFindings } from '../ingest/handoffs/found'
import { historyStampWithPatterns } from '../ingest/handoffs/history'
import { handoffNames, type Names } from '../ingest/handoffs/names'
import { handoffBytes } from '../ingest/handoffs/read-file'
import { versionIdOf } from '../ingest/handoffs/version-id'
import { locate, type Location } from '../projects/locate'
import { gitFoldersOf, historyFiles, linkedWorktrees } from '../projects/repository'
import { realPathOrNull } from '../system/canonical-path'
import { relativeInside, stampOf, statOrNull } from '../system/files'
import { workspaceAround } from '../team/workspace/find'
import { joinedWorkspaces } from '../team/workspace/membership'

/** A hook waits for this. */
const GIT_TIMEOUT_MS = 2000

export interface Candidate extends FoundFile {
  modifiedMs: number
  /** What the mirror has of the file, if that has not changed since. */
  version: HandoffRow | undefined
}

/** In groups. A later group counts only if the earlier ones hold no handoff. */
export async function* handoffCandidates(
  context: Context,
  folder: string,
): AsyncGenerator<Candidate[]> {
  const location = locate(context, folder)
  const { worktree } = location
  const mirror = statOrNull(context.places.mirrorPath) && context.mirror
  const known = new Map(
    mirror ? handoffFilesIn(mirror, worktree).map((row) => [row.path, row]) : [],
  )
  const findings = await findOnDisk(context, mirror, location, folder)
  for (const { path, project, handoffId } of known.values()) {
    if (handoffId !== null) addFound(findings, { path, project, worktree })
  }
  const around = await orLogged(context, () => workspaceAround(context, folder))
  for (const root of new Set([...(around ? [around] : []), ...joinedWorkspaces(context)])) {
    const { isTeamMirrored } = await import('../team/mirror')
    if (mirror && (await orLogged(context, () => isTeamMirrored(mirror, root)))) continue
    for (const file of await teamFiles(context, root, worktree)) addFound(findings, file)
  }

  function toCandidate(file: FoundFile): Candidate | [] {
    const stats = statOrNull(file.path)
    if (!stats?.isFile()) return []
    const modifiedMs = Math.floor(stats.mtimeMs)
    const version = mirror ? handoffInFile(mirror, file.path) : undefined
    const row = known.get(file.path)
    const isUnchanged = `${row?.stamp ?? ''} `.startsWith(`${stampOf(stats)} `)
    if (isUnchanged && version) return { ...file, modifiedMs, version }
    if ((isUnchanged && !file.isChosen) || leadsOutside(file, location)) return []
    // A checkout or a `touch` changes only the file's time.
    const isSame = version && version.id === versionIdOf(version.path, handoffBytes(file.path))
    return { ...file, modifiedMs, version: isSame ? version : undefined }
  }

  yield [...findings.files.values()]
    .filter((file) => file.worktree === worktree && file.earlierVersionOf === undefined)
    .flatMap(toCandidate)
  // A team's workspace may hold nothing but handoffs about other repositories.
  if (around === worktree) yield (await teamFiles(context, around, null)).flatMap(toCandidate)
}

async function findOnDisk(
  context: Context,
  mirror: Mirror | null,
  location: Location,
  folder: string,
): Promise<Findings> {
  const { project, worktree } = location
  const names = await handoffNames(context.settings.handoffPatterns)
  const findings = noFindings()
  const look = (root: Omit<SearchRoot, 'project'>): void =>
    findInFolder({ ...root, project }, names, context.places.handoffsDir, findings)
  findInHome(context, findings)
  findAddedFiles(context, findings)
  const tracked = await trackedHandoffs(context, mirror, location, names)
  look({ worktree, folder: worktree, tracked, isAdded: true })
  if (folder !== worktree) look({ worktree, folder, tracked: [], isAdded: true })
  // Some dialects keep the handoffs of every worktree in the main one.
  if (project !== worktree)
    look({ worktree: project, folder: project, tracked: [], isAdded: false })
  return findings
}

async function trackedHandoffs(
  context: Context,
  mirror: Mirror | null,
  { project, worktree }: Location,
  names: Names,
): Promise<readonly string[]> {
  if (!gitFoldersOf(worktree)) return []
  const files = historyFiles([project, ...linkedWorktrees(project)])
  const known = mirror && repositoryState(mirror, project)
  if (known?.stamp === historyStampWithPatterns(context, files)) return known.trackedHandoffs
  const git = openGit(worktree, { signal: context.signal, timeoutMs: GIT_TIMEOUT_MS })
  const tracked = await orLogged(context, () => trackedFiles(git))
  return tracked?.filter(names.isHandoff) ?? known?.trackedHandoffs ?? []
}

/** A link that came with a repository could lead to any of the user's files. */
function leadsOutside({ path, isTrusted }: FoundFile, { project, worktree }: Location): boolean {
  const real = realPathOrNull(path)
  if (isTrusted || real === path) return false
  return real === null || [worktree, project].every((root) => relativeInside(root, real) === null)
}

async function teamFiles(
  context: Context,
  root: string,
  about: string | null,
): Promise<FoundFile[]> {
  const { latestTeamFiles } = await import('../team/subject')
  const files = await orLogged(context, () => latestTeamFiles(context, root, about))
  // The team's reader has refused links that lead out of its repository.
  return (files ?? []).map((file) => ({
    path: realPathOrNull(file) ?? file,
    project: root,
    worktree: about,
    isChosen: true,
  }))
}

/** A damaged team or repository must not hide a folder's own handoff. A scan reports it. */
async function orLogged<Value>(
  context: Context,
  look: () => Value | Promise<Value>,
): Promise<Value | null> {
  try {
    return await look()
  } catch (error) {
    if (!(error instanceof BatonError)) throw error
    context.log.error('Cannot look everywhere for the current handoff', error)
    return null
  }
}
