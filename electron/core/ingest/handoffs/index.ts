import path from 'node:path'
import { removedPlaces, withdrawnHandoffs } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { handoffFiles, type HandoffWrite } from '../../db/handoff-files'
import { placesOfHandoffs } from '../../db/handoffs'
import { setProblems } from '../../db/warnings'
import { supersededBy } from '../../dialects/locations'
import { isExcludedProject } from '../../projects/exclusions'
import { isForeign, realPathOrNull } from '../../system/canonical-path'
import { statOrNull } from '../../system/files'
import { findInFolder } from './find-in-folder'
import { findAddedFiles, findInHome } from './find-in-home'
import { addFound, type Findings, noFindings } from './found'
import { type History, openHistory } from './history'
import { syncKeptVersions } from './kept-versions'
import { handoffNames } from './names'
import { isInScope, type ProjectScope, type Root, searchRoots } from './search-roots'
import { importWrites, locatedWrites } from './session-writes'
import { syncFiles } from './sync-files'

/** A folder in which a change can concern a project's handoffs or history. */
export type HandoffFolder = Findings['folders'][number]

export interface HandoffPlan {
  isThorough: boolean
  /** Given the projects, says which files are a team's. Those are mirrored apart. */
  leaveToTeams: (context: Context, projects: string[]) => Promise<(file: string) => boolean>
}

/**
 * Finds and reads handoffs, then their past. Returns the folders that are worth watching. Every
 * command runs this, so what reads a file or starts git is loaded only once something has changed.
 */
export async function refreshHandoffs(
  context: Context,
  scope: ProjectScope,
  { isThorough, leaveToTeams }: HandoffPlan,
): Promise<HandoffFolder[]> {
  const { mirror } = context
  const isWanted = ({ project }: { project: string | null }): boolean =>
    isInScope(scope, project) && !isExcludedProject(context, project)
  if (removedPlaces.get(context.archive, 'latest')) await followSettings(context)
  const hasRestored = await syncKeptVersions(context, isThorough)
  const writes = locatedWrites(context).filter(isWanted)
  const findings = noFindings()
  findInHome(context, findings)
  const histories = await findInProjects(context, await searchRoots(context, scope, true), findings)
  findAddedFiles(context, findings)
  for (const { path: file, project, worktree } of writes) {
    if (!isForeign(file)) addFound(findings, { path: file, project, worktree })
  }
  const hasReturned = await showAgain(context, findings)
  findKnownFiles(context, findings)
  const repeats = repeatsAmong(findings.files)

  const isTeams = await leaveToTeams(context, [...histories.keys()])
  const found = new Map(
    [...findings.files].filter(
      ([name, file]) => isWanted(file) && !isTeams(name) && !repeats.has(name),
    ),
  )
  const known = handoffFiles(mirror).filter(
    (file) => found.has(file.path) || isInScope(scope, file.project),
  )
  const news = [hasRestored, hasReturned, await syncFiles(context, found, known)]
  if (news.includes(true)) context.changed('handoffs', 'projects', 'status')

  const past = []
  for (const history of histories.values()) past.push(await history.importVersions(found))
  const isOwnHandoff = ({ path: file }: HandoffWrite): boolean =>
    !repeats.has(file) && found.get(file)?.earlierVersionOf === undefined
  past.push(await importWrites(context, writes.filter(isOwnHandoff)))
  if (scope === 'all') past.push(await setProblems(mirror, 'handoffs', findings.problems))
  if (past.includes(true)) context.changed('handoffs', 'commits', 'projects', 'status')
  return [
    ...findings.folders,
    ...[...found.values()].map(({ path, project }) => interestIn(path, project)),
  ]
}

async function followSettings(context: Context): Promise<void> {
  const findings = noFindings()
  const roots = await searchRoots(context, 'all', false)
  findInHome(context, findings)
  await findInProjects(context, roots, findings)
  findAddedFiles(context, findings)
  const { withdrawHandoffs } = await import('./withdraw')
  await withdrawHandoffs(context, {
    files: new Set(findings.files.keys()),
    projects: new Set(roots.keys()),
  })
}

/** A withdrawn handoff that is found after all, as when a session works in its folder, gets its past back. */
async function showAgain(context: Context, { files }: Findings): Promise<boolean> {
  const { archive } = context
  const found = [...withdrawnHandoffs.all(archive).keys()].filter((file) => files.has(file))
  if (found.length === 0) return false
  await archive.write(() => found.forEach((file) => withdrawnHandoffs.remove(archive, file)))
  return syncKeptVersions(context, true)
}

async function findInProjects(
  context: Context,
  rootsByProject: Map<string, Root[]>,
  findings: Findings,
): Promise<Map<string, History>> {
  const names = await handoffNames(context.settings.handoffPatterns)
  const histories = new Map<string, History>()
  for (const [project, roots] of rootsByProject) {
    const worktrees = [...new Set(roots.map(({ worktree }) => worktree))]
    const history = await openHistory(context, project, worktrees, names)
    histories.set(project, history)
    for (const root of roots) {
      const tracked = root.folder === root.worktree ? history.trackedHandoffs : []
      findInFolder({ ...root, tracked }, names, context.places.handoffsDir, findings)
    }
    findings.folders.push(...history.files.map((file) => interestIn(file, project)))
  }
  return histories
}

/** What led to a file can pass, such as a command run in its folder. That does not delete it. */
function findKnownFiles({ mirror }: Context, findings: Findings): void {
  for (const file of placesOfHandoffs(mirror)) {
    if (findings.files.has(file.path) || !statOrNull(file.path)?.isFile()) continue
    // Else it has been renamed, and answers to its old name through a link or in another case.
    if (realPathOrNull(file.path) === file.path) addFound(findings, file)
  }
}

/** The files that only say again what another does. */
function repeatsAmong(files: Findings['files']): Set<string> {
  const byPosixPath = new Map(
    [...files.keys()].map((file) => [file.replaceAll(path.sep, '/'), file]),
  )
  return new Set(
    [...byPosixPath].flatMap(([name, file]) =>
      supersededBy(name, byPosixPath.keys()) === null ? [] : file,
    ),
  )
}

function interestIn(file: string, project: string | null): HandoffFolder {
  const name = path.basename(file)
  return { folder: path.dirname(file), project, matters: (changed) => changed === name }
}
