import type { Output, ParsedInput } from '../../../shared/contract'
import { baseName } from '../../../shared/format/path'
import { groupBy } from '../../../shared/group-by'
import type { Project, Thread } from '../../../shared/models/project'
import { DAY_MS, HOUR_MS, isoOrNull } from '../../../shared/time'
import type { Context } from '../context'
import { factsOf } from '../db/files'
import { sessionCountsSince } from '../db/sessions'
import { GitError, openGit } from '../git/open'
import { readStatus } from '../git/status'
import { currentIndexedHandoff } from '../handoffs/current'
import { uncommittedWork, type WorktreeFacts, worktreesByProject } from '../projects/activity'
import { isForeign } from '../projects/locate'
import { checkedOutBranch } from '../projects/repository'
import { latestSession } from '../sessions/choose'
import { liveWorktrees } from '../sessions/endings'
import { statOrNull } from '../system/files'

const HOT_MS = 14 * DAY_MS
const BUSY_WINDOW_MS = 7 * DAY_MS
/** Worktrees count as active side by side if their last work is this close. */
const SIDE_BY_SIDE_MS = 3 * DAY_MS

const exists = (folder: string): boolean => !isForeign(folder) && statOrNull(folder) !== null

/** Pinned first. Then by the last activity, where each doubling of the week's sessions is worth an hour. */
export async function listProjects(context: Context): Promise<Project[]> {
  const live = await liveWorktrees(context)
  const { pinnedProjects } = context.settings
  const nowMs = context.clock()
  const weekCounts = sessionCountsSince(context.mirror, nowMs - BUSY_WINDOW_MS)
  const all = worktreesByProject(context)
  const labels = uniqueLabels([...all.keys()])

  const ranked = [...all].map(([path, worktrees]) => {
    const activeMs = worktrees[0]?.activeMs ?? null
    const threads = activeWorktrees(worktrees, live).map((facts) =>
      describeThread(context, facts, live),
    )
    const isPinned = pinnedProjects.includes(path)
    const project: Project = {
      path,
      name: baseName(path),
      label: labels.get(path) ?? path,
      branch: threads[0]?.branch ?? null,
      lastActiveAt: isoOrNull(activeMs),
      nextStep: threads[0]?.nextStep ?? null,
      isPinned,
      isHot: isPinned || (activeMs !== null && nowMs - activeMs <= HOT_MS),
      isMissing: !exists(path),
      isLive: threads.some(({ isLive }) => isLive),
      sessionCount: worktrees.reduce((sum, { sessionCount }) => sum + sessionCount, 0),
      handoffCount: worktrees.reduce((sum, { handoffCount }) => sum + handoffCount, 0),
      threads,
    }
    return {
      project,
      heat: (activeMs ?? 0) + HOUR_MS * Math.log2(Math.max(1, weekCounts.get(path) ?? 0)),
    }
  })
  return ranked
    .sort((a, b) => Number(b.project.isPinned) - Number(a.project.isPinned) || b.heat - a.heat)
    .map(({ project }) => project)
}

/** A removed worktree is no place to go on working, unless no other is left. */
function activeWorktrees(worktrees: WorktreeFacts[], live: Set<string>): WorktreeFacts[] {
  const present = worktrees.length > 1 ? worktrees.filter(({ worktree }) => exists(worktree)) : []
  const latestMs = present[0]?.activeMs ?? 0
  if (present.length === 0) return worktrees.slice(0, 1)
  return present.filter(
    ({ worktree, activeMs }) => live.has(worktree) || latestMs - (activeMs ?? 0) <= SIDE_BY_SIDE_MS,
  )
}

function describeThread(
  context: Context,
  { worktree, activeMs }: WorktreeFacts,
  live: Set<string>,
): Thread {
  const row = latestSession(context, worktree)
  const handoff = currentIndexedHandoff(context.mirror, worktree)
  // A handoff that a linked worktree merely checked out says nothing of the work done there.
  const own = handoff?.worktree === worktree ? handoff : undefined
  return {
    worktree,
    branch: exists(worktree)
      ? checkedOutBranch(worktree)
      : ((row && factsOf(row).branches.at(-1)) ?? own?.branch ?? null),
    lastActiveAt: isoOrNull(activeMs),
    nextStep: own?.nextStep ?? null,
    handoffId: own?.id ?? null,
    topic: row?.title ?? own?.headline ?? null,
    isLive: live.has(worktree),
  }
}

function uniqueLabels(paths: readonly string[]): Map<string, string> {
  const labels = new Map<string, string>()
  const tail = (path: string, count: number): string =>
    path.split(/[\\/]/).filter(Boolean).slice(-count).join('/') || path
  let unlabelled = paths
  for (let count = 1; unlabelled.length > 0 && count < 32; count++) {
    for (const [label, [path, twin]] of groupBy(unlabelled, (one) => tail(one, count))) {
      if (path !== undefined && twin === undefined) labels.set(path, label)
    }
    unlabelled = unlabelled.filter((path) => !labels.has(path))
  }
  return labels
}

export async function workingState(
  { signal }: Context,
  { worktree }: ParsedInput<'projects.workingState'>,
): Promise<Output<'projects.workingState'>> {
  try {
    const { branch, files } = await readStatus(openGit(worktree, { signal }))
    return { branch, uncommittedFiles: uncommittedWork(files).length, note: null }
  } catch (error) {
    if (!(error instanceof GitError)) throw error
    return { branch: null, uncommittedFiles: null, note: error.message }
  }
}
