import path from 'node:path'
import type { Context } from '../../context'
import { handoffFiles, type HandoffWrite } from '../../db/handoff-files'
import { setProblems } from '../../db/warnings'
import { isExcludedProject } from '../../projects/exclusions'
import { inRepository, isForeign } from '../../projects/locate'
import { historyFiles } from '../../projects/repository'
import { relativeInside } from '../../system/files'
import { leaveToTeams } from '../../team/workspace/membership'
import { findInFolder } from './find-in-folder'
import { findInHome } from './find-in-home'
import { addFound, type Findings, type FoundFile, noFindings } from './found'
import { type History, openHistory } from './git-history'
import { handoffNames } from './names'
import { isInScope, type ProjectScope, searchRoots } from './search-roots'
import { importWrites, locatedWrites } from './session-writes'
import { syncFiles } from './sync-files'
import { syncKeptVersions } from './versions'

export type { ProjectScope }

/** A folder in which a change can concern a project's handoffs or history. */
export type HandoffFolder = Findings['folders'][number]

/** Finds and reads handoffs, then their past. Returns the folders that are worth watching. */
export async function refreshHandoffs(
  context: Context,
  scope: ProjectScope,
): Promise<HandoffFolder[]> {
  const { mirror } = context
  const isWanted = ({ project }: { project: string | null }): boolean =>
    isInScope(scope, project) && !isExcludedProject(context, project)
  const writes = locatedWrites(context).filter(isWanted)
  const findings = noFindings()
  findInHome(context, findings)
  const histories = await findInProjects(context, scope, findings)
  findNamedFiles(context, writes, findings)

  const isTeams = await leaveToTeams(context, [...histories.keys()])
  const found = new Map(
    [...findings.files].filter(([name, file]) => isWanted(file) && !isTeams(name)),
  )
  const known = handoffFiles(mirror).filter(
    (file) => found.has(file.path) || isInScope(scope, file.project),
  )
  const news = [await syncKeptVersions(context), await syncFiles(context, found, known)]
  if (news.includes(true)) context.changed('handoffs', 'projects', 'status')

  const past = []
  for (const [project, history] of histories) {
    past.push(await history.importVersions(relativePathsIn(project, found.values())))
  }
  past.push(await importWrites(context, writes))
  if (scope === 'all') past.push(await setProblems(mirror, 'handoffs', findings.problems))
  if (past.includes(true)) context.changed('handoffs', 'commits', 'projects', 'status')
  return [
    ...findings.folders,
    ...[...found.values()].map(({ path, project }) => interestIn(path, project)),
  ]
}

async function findInProjects(
  context: Context,
  scope: ProjectScope,
  findings: Findings,
): Promise<Map<string, History>> {
  const names = await handoffNames(context.settings.handoffPatterns)
  const histories = new Map<string, History>()
  for (const [project, roots] of await searchRoots(context, scope)) {
    const worktrees = [...new Set(roots.map(({ worktree }) => worktree))]
    const history = await openHistory(context, project, worktrees, names)
    histories.set(project, history)
    for (const root of roots) {
      const tracked = root.folder === root.worktree ? history.trackedHandoffs : []
      findInFolder({ ...root, tracked }, names, context.places.handoffsDir, findings)
    }
    findings.folders.push(...historyFiles(worktrees).map((file) => interestIn(file, project)))
  }
  return histories
}

/** Files that the user added, and those that a transcript shows being written. */
function findNamedFiles(
  context: Context,
  writes: readonly HandoffWrite[],
  findings: Findings,
): void {
  for (const file of context.settings.handoffFiles) {
    const location = inRepository(context, path.dirname(file)) ?? { project: null, worktree: null }
    addFound(findings, { path: file, ...location, isChosen: true, isTrusted: true })
  }
  for (const { path: file, project, worktree } of writes) {
    if (!isForeign(file)) addFound(findings, { path: file, project, worktree })
  }
}

function relativePathsIn(project: string, files: Iterable<FoundFile>): string[] {
  return [...files].flatMap((file) =>
    file.project === project && file.worktree !== null && file.earlierVersionOf === undefined
      ? (relativeInside(file.worktree, file.path) ?? [])
      : [],
  )
}

function interestIn(file: string, project: string | null): HandoffFolder {
  const name = path.basename(file)
  return { folder: path.dirname(file), project, matters: (changed) => changed === name }
}
