import type { Output, ParsedInput } from '../../../shared/contract'
import { baseName } from '../../../shared/format/path'
import { mostUrgent } from '../../../shared/format/session'
import { uniqueLabels } from '../../../shared/format/unique-labels'
import { groupBy } from '../../../shared/group-by'
import type { Project, Thread } from '../../../shared/models/project'
import { DAY_MS, HOUR_MS, isoOrNull } from '../../../shared/time'
import type { Context } from '../context'
import { factsOf } from '../db/files'
import { sessionCountsSince } from '../db/sessions'
import { GitError, openGit } from '../git/open'
import { readStatus } from '../git/status'
import { countUnpushedCommits } from '../git/reachability'
import { uncommittedWork, type WorktreeFacts, worktreesByProject } from '../projects/activity'
import { checkedOutBranch, hasRemote } from '../projects/repository'
import { latestSession } from '../sessions/choose'
import { type LiveSession, liveSessions } from '../sessions/endings'
import { observe } from '../sessions/endings/observe'
import { isForeign } from '../system/canonical-path'
import { statOrNull } from '../system/files'
import { leadingNextStep, ownHandoff, sessionTask } from './next-step'

const HOT_MS = 14 * DAY_MS
const BUSY_WINDOW_MS = 7 * DAY_MS
/** Worktrees and branches count as active side by side if their last work is this close. */
export const SIDE_BY_SIDE_MS = 3 * DAY_MS

export const folderExists = (folder: string): boolean =>
  !isForeign(folder) && statOrNull(folder) !== null

export const isHot = ({ clock }: Context, activeMs: number | null | undefined): boolean =>
  clock() - (activeMs ?? -Infinity) <= HOT_MS

/** By worktree. */
type Live = Map<string | null, LiveSession[]>

/** Pinned first. Then by the last activity, where each doubling of the week's sessions is worth an hour. */
export async function listProjects(
  context: Context,
  { tasks }: ParsedInput<'projects.list'>,
): Promise<Project[]> {
  const live = groupBy(liveSessions(context, await observe(context)), ({ row }) => row.worktree)
  const { pinnedProjects } = context.settings
  const weekCounts = sessionCountsSince(context.mirror, context.clock() - BUSY_WINDOW_MS)
  const all = worktreesByProject(context)
  const labels = uniqueLabels([...all.keys()])

  const ranked: { project: Project; heat: number }[] = []
  for (const [path, worktrees] of all) {
    const activeMs = worktrees[0]?.activeMs ?? null
    const isPinned = pinnedProjects.includes(path)
    const isListedHot = isPinned || isHot(context, activeMs)
    const readsTask = tasks === 'all' || (tasks === 'hot' && isListedHot)
    const threads: Thread[] = []
    for (const facts of activeWorktrees(worktrees, live))
      threads.push(await describeThread(context, facts, live.get(facts.worktree) ?? [], readsTask))
    const project: Project = {
      path,
      name: baseName(path),
      label: labels.get(path) ?? path,
      branch: threads[0]?.branch ?? null,
      lastActiveAt: isoOrNull(activeMs),
      nextStep: threads[0]?.nextStep ?? null,
      isPinned,
      isHot: isListedHot,
      isMissing: !folderExists(path),
      isLive: threads.some(({ isLive }) => isLive),
      sessionCount: worktrees.reduce((sum, { sessionCount }) => sum + sessionCount, 0),
      handoffCount: worktrees.reduce((sum, { handoffCount }) => sum + handoffCount, 0),
      threads,
    }
    const heat = (activeMs ?? 0) + HOUR_MS * Math.log2(Math.max(1, weekCounts.get(path) ?? 0))
    ranked.push({ project, heat })
  }
  return ranked
    .sort((a, b) => Number(b.project.isPinned) - Number(a.project.isPinned) || b.heat - a.heat)
    .map(({ project }) => project)
}

/** A removed worktree is no place to go on working, unless no other is left. */
function activeWorktrees(worktrees: WorktreeFacts[], live: Live): WorktreeFacts[] {
  const present =
    worktrees.length > 1 ? worktrees.filter(({ worktree }) => folderExists(worktree)) : []
  const latestMs = present[0]?.activeMs ?? 0
  if (present.length === 0) return worktrees.slice(0, 1)
  return present.filter(
    ({ worktree, activeMs }) => live.has(worktree) || latestMs - (activeMs ?? 0) <= SIDE_BY_SIDE_MS,
  )
}

async function describeThread(
  context: Context,
  { worktree, activeMs }: WorktreeFacts,
  live: LiveSession[],
  readsTask: boolean,
): Promise<Thread> {
  const row = latestSession(context, worktree)
  const handoff = ownHandoff(context.mirror, worktree)
  const nextStep =
    leadingNextStep(handoff, row) ??
    (row && readsTask ? (await sessionTask(context, row)).task : null)
  const waitsMs = live.flatMap(({ state, activeAtMs }) => (state === 'waiting' ? activeAtMs : []))
  return {
    worktree,
    branch: folderExists(worktree)
      ? checkedOutBranch(worktree)
      : ((row && factsOf(row).branches.at(-1)) ?? handoff?.branch ?? null),
    lastActiveAt: isoOrNull(activeMs),
    nextStep,
    handoffId: handoff?.id ?? null,
    topic: row?.title ?? handoff?.headline ?? null,
    isLive: live.length > 0,
    liveState: mostUrgent(live.map(({ state }) => state)),
    waitingSince: waitsMs.length > 0 ? isoOrNull(Math.min(...waitsMs)) : null,
  }
}

export async function workingState(
  { signal }: Context,
  { worktree, branch }: ParsedInput<'projects.workingState'>,
): Promise<Output<'projects.workingState'>> {
  const git = openGit(worktree, { signal })
  try {
    const [status, unpushedCommits] = await Promise.all([
      readStatus(git),
      branch !== null && hasRemote(worktree) ? countUnpushedCommits(git, branch) : null,
    ])
    const uncommittedFiles = uncommittedWork(status.files).length
    return { branch: status.branch, uncommittedFiles, unpushedCommits, note: null }
  } catch (error) {
    if (!(error instanceof GitError)) throw error
    return { branch: null, uncommittedFiles: null, unpushedCommits: null, note: error.message }
  }
}
