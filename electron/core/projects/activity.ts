import type { Context } from '../context'
import { handoffActivity } from '../db/handoffs'
import { sessionActivity } from '../db/sessions'
import { belongsToHandoff } from '../dialects/locations'
import { isExcludedProject } from './exclusions'
import { locate } from './locate'

export interface WorktreeFacts {
  worktree: string
  /** Null where nothing has happened yet, as in a folder that was just added. */
  activeMs: number | null
  sessionCount: number
  handoffCount: number
}

/** Every project with its worktrees, the most lately active first. */
export function worktreesByProject(context: Context): Map<string, WorktreeFacts[]> {
  const { mirror, settings } = context
  const projects = new Map<string, WorktreeFacts[]>()

  function note(project: string, worktree: string, atMs: number | null): WorktreeFacts {
    const worktrees = projects.get(project) ?? []
    const known = worktrees.find((facts) => facts.worktree === worktree)
    const facts = known ?? { worktree, activeMs: null, sessionCount: 0, handoffCount: 0 }
    if (!known) projects.set(project, [...worktrees, facts])
    if (atMs !== null) facts.activeMs = Math.max(facts.activeMs ?? 0, atMs)
    return facts
  }

  for (const { project, worktree, endedMs, ...counts } of sessionActivity(mirror)) {
    Object.assign(note(project, worktree, endedMs), counts)
  }
  for (const { project, worktree, writtenMs, handoffCount } of handoffActivity(
    mirror,
    context.clock(),
  )) {
    note(project, worktree ?? project, writtenMs).handoffCount += handoffCount
  }
  for (const folder of [...settings.folders, ...settings.pinnedProjects]) {
    const { project, worktree } = locate(context, folder)
    if (!projects.has(project)) note(project, worktree, null)
  }

  for (const [project, worktrees] of projects) {
    if (isExcludedProject(context, project)) projects.delete(project)
    worktrees.sort((a, b) => (b.activeMs ?? 0) - (a.activeMs ?? 0))
  }
  return projects
}

/** The files that count as uncommitted work. Handoffs, such as `handoffPath`, only speak of the work. */
export function uncommittedWork<File extends { path: string }>(
  files: readonly File[],
  handoffPath?: string,
): File[] {
  return files.filter(({ path }) => path !== handoffPath && !belongsToHandoff(path))
}
