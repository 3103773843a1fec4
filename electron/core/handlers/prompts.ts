import type { ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import { WRAP_UP_MS } from '../../../shared/limits'
import type { Outline } from '../../../shared/models/prompt'
import { DAY_MS } from '../../../shared/time'
import type { Context } from '../context'
import { factsOf } from '../db/files'
import {
  findHandoff,
  handoffBody,
  type HandoffRow,
  latestHandoffIn,
  listHandoffs,
} from '../db/handoffs'
import { findSession, listSessions, type SessionRow } from '../db/sessions'
import { GitError } from '../git'
import { readHandoffFile } from '../ingest/handoffs/read-file'
import { refuseExcluded } from '../projects/exclusions'
import { checkedOutBranch } from '../projects/repository'
import { type HandoffInput, handoffOutline } from '../prompt/from-handoff'
import { withLaterSession } from '../prompt/later-session'
import { render } from '../prompt/render'
import { sessionOutline } from '../prompt/session'
import type { Examination } from '../recover/examine'
import { statOrNull } from '../system/files'
import { examineSession, viewpointOf, workspaceAt } from './examination'
import type { SomeHandlers } from './handler'
import { absolutePath, locateGiven } from './paths'
import { validationOf } from './validation'
import type { Target } from './validation-subject'

const MOST_LISTED = 50
const MOST_EXAMINED = 3

async function outlineOf(
  context: Context,
  { target }: ParsedInput<'prompts.resume'>,
): Promise<Outline> {
  if ('folder' in target) return folderOutline(context, absolutePath(context, target.folder))
  if ('file' in target) return fileOutline(context, absolutePath(context, target.file))
  if ('handoff' in target)
    return versionOutline(context, findHandoff(context.mirror, target.handoff))
  const examination = await examineSession(context, findSession(context.mirror, target.session))
  return sessionOutline(examination, viewpointOf(context))
}

async function checkedOutline(
  context: Context,
  target: Target,
  handoff: Pick<HandoffInput, 'content' | 'path' | 'writtenAtMs'> & { worktree: string | null },
): Promise<Outline> {
  const validation = await validationOf(context, target).catch((error: unknown) => {
    if (error instanceof GitError) return null
    throw error
  })
  const worktree = validation?.worktree ?? handoff.worktree
  const workspace = worktree === null ? null : await workspaceAt(context, worktree)
  return handoffOutline({ ...handoff, validation, workspace, ...viewpointOf(context) })
}

function versionOutline(context: Context, row: HandoffRow): Promise<Outline> {
  const { content } = handoffBody(context.mirror, row.id)
  return checkedOutline(
    context,
    { handoff: row.id },
    { ...row, content, writtenAtMs: row.writtenMs },
  )
}

/** Any file will do, also one that Baton does not watch. */
async function fileOutline(context: Context, file: string): Promise<Outline> {
  const { content } = await readHandoffFile(file)
  const writtenAtMs = content.writtenAt
    ? Date.parse(content.writtenAt)
    : Number(statOrNull(file)?.mtimeMs)
  return checkedOutline(context, { file }, { content, path: file, writtenAtMs, worktree: null })
}

/** The thread of work in a worktree: its handoff, the session after that, or both. */
async function folderOutline(context: Context, folder: string): Promise<Outline> {
  const { project, worktree } = locateGiven(context, folder)
  refuseExcluded(context, project)
  const branch = checkedOutBranch(worktree)
  const handoff = latestHandoffIn(context.mirror, worktree)
  let sessions = listSessions(context.mirror, { worktree, limit: MOST_LISTED })
  // All of a project's work may have been done in worktrees that are gone.
  if (sessions.length === 0 && !handoff && worktree === project) {
    sessions = listSessions(context.mirror, { project, limit: MOST_LISTED })
  }
  const onBranch = sessions.filter((row) => factsOf(row).branches.at(-1) === branch)
  const thread = onBranch.length > 0 ? onBranch : sessions
  const isInherited = handoff?.worktree !== worktree
  const later = thread.filter((row) => !handoff || isInherited || cameAfter(row, handoff))
  const examination = await latestWithGoal(context, later)

  const isOtherThread =
    isInherited || (onBranch.length > 0 && (handoff.branch ?? branch) !== branch)
  if (examination && isOtherThread) return sessionOutline(examination, viewpointOf(context))
  if (!handoff) {
    // A team's workspace may hold nothing but handoffs about other repositories.
    const ofTeam = listHandoffs(context.mirror, project, false).find(
      ({ dialect }) => dialect === 'team',
    )
    if (ofTeam) return versionOutline(context, ofTeam)
    throw new BatonError('not-found', `${folder} has no handoff and no session to resume from.`, {
      path: folder,
    })
  }
  const outline = isInherited
    ? await fileOutline(context, handoff.file)
    : await versionOutline(context, handoff)
  return examination ? withLaterSession(outline, examination, viewpointOf(context)) : outline
}

function cameAfter({ startedMs, endedMs }: SessionRow, handoff: HandoffRow): boolean {
  const { seenMs, writtenMs, hasTimeOfDay } = handoff
  // An agent often guesses the time that it states, so the file's own time counts where it fits.
  if ((startedMs ?? endedMs) <= seenMs && seenMs <= endedMs + WRAP_UP_MS) {
    return endedMs > seenMs + WRAP_UP_MS
  }
  const atMs = hasTimeOfDay ? writtenMs : Math.max(writtenMs, Math.min(seenMs, writtenMs + DAY_MS))
  return (startedMs ?? endedMs) > atMs || endedMs > atMs + WRAP_UP_MS
}

/** Passes over sessions in which nothing was asked. */
async function latestWithGoal(context: Context, rows: SessionRow[]): Promise<Examination | null> {
  let latest: Examination | null = null
  for (const row of rows.slice(0, MOST_EXAMINED)) {
    const examination = await examineSession(context, row)
    const { findings, edits } = examination
    if (edits.length > 0 || findings.some(({ kind }) => kind === 'goal')) return examination
    latest ??= examination
  }
  return latest
}

export const handlers = {
  async 'prompts.resume'(context, input) {
    const budget = input.budget ?? context.settings.resumeBudgetTokens
    const { leftOut, shortened, parts, ...prompt } = render(await outlineOf(context, input), budget)
    return prompt
  },
} satisfies SomeHandlers
