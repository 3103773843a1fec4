// "Where was I?": a row for each worktree and branch with recent or unfinished work.
import type { Output, ParsedInput } from '../../../shared/contract'
import { uniqueLabels } from '../../../shared/format/unique-labels'
import { groupBy } from '../../../shared/group-by'
import type { SessionId } from '../../../shared/models/basics'
import type { NowRow, WorkState } from '../../../shared/models/now'
import { isoOrNull } from '../../../shared/time'
import type { Context } from '../context'
import { factsOf } from '../db/files'
import type { HandoffRow } from '../db/handoffs'
import { listSessions, type SessionRow, shortSessionId } from '../db/sessions'
import { type WorktreeFacts, worktreesByProject } from '../projects/activity'
import { checkedOutBranch, hasBranch } from '../projects/repository'
import { type Assessed, isAsked } from '../sessions/choose'
import { assessor, liveSessions } from '../sessions/endings'
import { earliestEndInNeedMs } from '../sessions/endings/need'
import { observe } from '../sessions/endings/observe'
import { leadingNextStep, ownHandoff, sessionTask } from './next-step'
import { folderExists, isHot, SIDE_BY_SIDE_MS, workingState } from './projects'

const MOST_URGENT_FIRST: WorkState[] = ['waiting', 'needs-recovery', 'paused', 'working', 'idle']
/** With nothing recent at all, this many of the latest projects stand in. */
const STAND_INS = 10
/** So many of a worktree's latest sessions are searched for one that was no greeting. */
const LOOKED_AT = 10
/** How many rows git is asked about at once. */
const GIT_BATCH = 8

/** A session, with what is asked of its facts many times over. */
interface Seen extends Assessed<SessionRow> {
  state: WorkState
  branch: string | null
  isAsked: boolean
}

/** The work on one branch in one worktree, before its task is read. */
interface Work {
  project: string
  worktree: string
  branch: string | null
  state: WorkState
  activeMs: number
  /** The most urgent of its sessions, else the one that work goes on from. */
  session: Seen | undefined
  sessions: Seen[]
  /** Of a worktree's rows, one has its handoff and its uncommitted files. */
  holdsWorktree: boolean
}

export async function workInHand(
  context: Context,
  { limit, withGit }: ParsedInput<'projects.now'>,
): Promise<Output<'projects.now'>> {
  const projects = worktreesByProject(context)
  const all = (await findWork(context, projects)).sort(byUrgency)
  const activeCount = all.filter(({ state }) => state !== 'idle').length
  const shown = limit === undefined ? all : all.slice(0, activeCount + limit)
  const labels = uniqueLabels([...projects.keys()])

  const rows: NowRow[] = []
  for (const work of shown) rows.push(await toRow(context, work, labels.get(work.project)))
  for (let at = 0; withGit && at < rows.length; at += GIT_BATCH)
    await Promise.all(rows.slice(at, at + GIT_BATCH).map((row) => addGitFacts(context, row)))
  return { rows, moreCount: all.length - shown.length }
}

const urgency = (state: WorkState): number => MOST_URGENT_FIRST.indexOf(state)

/** Sessions that are working keep their order, although each write makes one of them the latest. */
function byUrgency(a: Work, b: Work): number {
  const time = ({ state, session, activeMs }: Work): number =>
    state === 'working' ? (session?.row.startedMs ?? 0) : activeMs
  return urgency(a.state) - urgency(b.state) || time(b) - time(a)
}

async function findWork(context: Context, projects: Map<string, WorktreeFacts[]>): Promise<Work[]> {
  const observation = await observe(context)
  const assess = await assessor(context, observation)
  async function assessed(row: SessionRow): Promise<Seen> {
    const assessment = await assess(row)
    const state = assessment.live?.state ?? (assessment.needsRecovery ? 'needs-recovery' : 'idle')
    const branch = factsOf(row).branches.at(-1) ?? null
    return { ...assessment, row, state, branch, isAsked: isAsked(row) }
  }
  const sinceMs = earliestEndInNeedMs(context)
  const rows = [
    ...listSessions(context.mirror, { sinceMs }),
    ...liveSessions(context, observation).flatMap(({ row }) => (row.endedMs < sinceMs ? row : [])),
  ]
  const sessions = groupBy(await Promise.all(rows.map(assessed)), ({ row }) => row.worktree)

  /** The row of a project that has nothing in hand: its last work, on whatever branch. */
  async function lastWork(project: string, worktrees: WorktreeFacts[]): Promise<Work[]> {
    const last = worktrees.find(({ worktree }) => folderExists(worktree)) ?? worktrees[0]
    if (!last || last.activeMs === null) return []
    const rows = listSessions(context.mirror, { worktree: last.worktree, limit: LOOKED_AT })
    const row = rows.find(isAsked) ?? rows[0]
    const work = toWork(project, last.worktree, row ? [await assessed(row)] : [])
    return [{ ...work, activeMs: last.activeMs, holdsWorktree: true }]
  }

  const found: Work[] = []
  for (const [project, worktrees] of projects) {
    const recent = worktrees.flatMap((facts) =>
      recentWork(context, project, facts, sessions.get(facts.worktree) ?? []),
    )
    const needsRow =
      recent.length === 0 &&
      (isHot(context, worktrees[0]?.activeMs) || context.settings.pinnedProjects.includes(project))
    found.push(...(needsRow ? await lastWork(project, worktrees) : recent))
  }
  if (found.length > 0) return found

  const latestMs = ([, [latest]]: [string, WorktreeFacts[]]): number => latest?.activeMs ?? 0
  const standIns = [...projects].sort((a, b) => latestMs(b) - latestMs(a)).slice(0, STAND_INS)
  return (await Promise.all(standIns.map((one) => lastWork(...one)))).flat()
}

/**
 * All that is unfinished, and the branch that is checked out. Another branch is left behind after a
 * few days, and at once when it or its worktree is removed.
 */
function recentWork(
  context: Context,
  project: string,
  { worktree, activeMs }: WorktreeFacts,
  sessions: Seen[],
): Work[] {
  if (sessions.length === 0 && !isHot(context, activeMs)) return []
  const isThere = folderExists(worktree)
  const checkedOut = isThere ? checkedOutBranch(worktree) : undefined
  const isInHand = ({ branch, session, activeMs }: Work): boolean =>
    isThere &&
    session !== undefined &&
    session.isAsked &&
    (branch === checkedOut
      ? isHot(context, activeMs)
      : context.clock() - activeMs <= SIDE_BY_SIDE_MS && hasBranch(worktree, branch ?? ''))
  const work = [...groupBy(sessions, ({ branch }) => branch).values()]
    .map((onBranch) => toWork(project, worktree, onBranch))
    .filter((one) => one.state !== 'idle' || isInHand(one))

  const holder = work.find(({ branch }) => branch === checkedOut) ?? work[0]
  if (holder) holder.holdsWorktree = true
  const handoffMs = Math.min(ownHandoff(context.mirror, worktree)?.writtenMs ?? 0, activeMs ?? 0)
  if (holder?.state === 'idle') holder.activeMs = Math.max(holder.activeMs, handoffMs)
  if (holder || !isThere || !isHot(context, handoffMs)) return work
  // Only its handoff keeps the worktree in hand. A session that came after that still leads.
  const last = toWork(project, worktree, sessions.filter((one) => one.isAsked).slice(0, 1))
  return [{ ...last, activeMs: Math.max(last.activeMs, handoffMs), holdsWorktree: true }]
}

/** `sessions` are of one branch, the latest first. */
function toWork(project: string, worktree: string, sessions: Seen[]): Work {
  const rank = (one: Seen): number => 2 * urgency(one.state) + Number(!one.isAsked)
  const [session] = sessions.toSorted((a, b) => rank(a) - rank(b))
  return {
    project,
    worktree,
    branch: session ? session.branch : checkedOutBranch(worktree),
    state: session?.state ?? 'idle',
    activeMs: session?.row.endedMs ?? 0,
    session,
    sessions,
    holdsWorktree: false,
  }
}

async function toRow(context: Context, work: Work, label = work.project): Promise<NowRow> {
  const { project, worktree, branch, state, session, sessions, holdsWorktree } = work
  const handoff = holdsWorktree ? ownHandoff(context.mirror, worktree) : undefined
  const pullRequest = sessions
    .map(({ row }) => factsOf(row).pullRequest)
    .find((one) => one?.branch === branch)
  return {
    project,
    label,
    worktree,
    branch,
    isMissing: !folderExists(worktree),
    holdsWorktree,
    isRecent: state !== 'idle' || isHot(context, work.activeMs),
    lastActiveAt: isoOrNull(work.activeMs),
    state,
    stateLabel: session && state !== 'idle' ? session.endingLabel : null,
    ...(await taskInRow(context, work, handoff)),
    session: session
      ? {
          id: session.row.sessionId as SessionId,
          shortId: shortSessionId(context.mirror, session.row.sessionId),
          title: session.row.title,
        }
      : null,
    otherSessionCount: sessions.filter((one) => one !== session && one.state !== 'idle').length,
    pullRequest: pullRequest ? { number: pullRequest.number, url: pullRequest.url } : null,
    handoff: handoff ? { id: handoff.id, title: handoff.headline, status: null } : null,
    uncommittedFiles: null,
    unpushedCommits: null,
  }
}

async function taskInRow(
  context: Context,
  { state, session }: Work,
  handoff: HandoffRow | undefined,
): Promise<Pick<NowRow, 'task' | 'taskSource' | 'followUp' | 'question'>> {
  const nextStep = state === 'idle' ? leadingNextStep(handoff, session?.row) : null
  if (nextStep !== null || !session) {
    const task = nextStep ?? handoff?.headline ?? null
    return { task, taskSource: 'handoff', followUp: null, question: null }
  }
  const { task, followUp, question } = await sessionTask(context, session.row)
  return {
    task,
    taskSource: 'session',
    followUp,
    question: state === 'waiting' ? (approvalWanted(session) ?? question) : null,
  }
}

function approvalWanted({ row, awaitsApproval }: Assessed): string | null {
  const [call] = awaitsApproval ? factsOf(row).turn.openCalls : []
  if (!call || call.type === 'ask' || call.type === 'plan') return null
  return `Allow ${call.type === 'command' ? '' : `${call.tool} `}${call.summary}?`
}

async function addGitFacts(context: Context, row: NowRow): Promise<void> {
  const { worktree, branch, holdsWorktree, handoff } = row
  if (row.isMissing) return
  const [state, [checked] = []] = await Promise.all([
    workingState(context, { worktree, branch }),
    handoff
      ? import('../handoffs/check').then((check) => check.handoffStatuses(context, [handoff.id]))
      : undefined,
  ])
  row.uncommittedFiles = holdsWorktree ? state.uncommittedFiles : null
  row.unpushedCommits = state.unpushedCommits
  if (handoff) handoff.status = checked?.status ?? 'unknown'
}
