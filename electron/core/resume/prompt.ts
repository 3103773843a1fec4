import type { Output, ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import { WRAP_UP_MS } from '../../../shared/limits'
import type { Outline } from '../../../shared/models/prompt'
import type { Context } from '../context'
import { findHandoff, handoffBody, type HandoffRow } from '../db/handoffs'
import { findSession, listSessions, type SessionRow } from '../db/sessions'
import { GitError } from '../git/open'
import { checkHandoff } from '../handoffs/check'
import { currentHandoff, type CurrentHandoff, handoffTimeMs } from '../handoffs/current'
import type { CheckTarget } from '../handoffs/subject'
import { readHandoffFile } from '../ingest/handoffs/read-file'
import { refuseExcluded } from '../projects/exclusions'
import { absolutePath, locateGiven } from '../projects/given-paths'
import { checkedOutBranch } from '../projects/repository'
import { type HandoffInput, handoffOutline } from '../prompt/from-handoff'
import { withLaterSession } from '../prompt/later-session'
import { render } from '../prompt/render'
import { sessionOutline } from '../prompt/session'
import { examineSession, workspaceAt } from '../recover/examine-session'
import { hideSecrets } from '../secrets'
import { isOnBranch, latestSession } from '../sessions/choose'
import { knownSecrets } from '../sources/known-secrets'
import { statOrNull } from '../system/files'
import { currentViewpoint } from './recovery'

async function targetOutline(
  context: Context,
  { target }: ParsedInput<'prompts.resume'>,
): Promise<Outline> {
  if ('folder' in target) return folderOutline(context, absolutePath(context, target.folder))
  if ('file' in target) return fileOutline(context, absolutePath(context, target.file))
  if ('handoff' in target)
    return versionOutline(context, findHandoff(context.mirror, target.handoff))
  const examination = await examineSession(context, findSession(context.mirror, target.session))
  return sessionOutline(examination, currentViewpoint(context))
}

async function checkedOutline(
  context: Context,
  target: CheckTarget,
  handoff: Pick<HandoffInput, 'content' | 'path' | 'writtenAtMs'> & { worktree: string | null },
): Promise<Outline> {
  const validation = await checkHandoff(context, target).catch((error: unknown) => {
    if (error instanceof GitError) return null
    throw error
  })
  const worktree = validation?.worktree ?? handoff.worktree
  const workspace = worktree === null ? null : await workspaceAt(context, worktree)
  const known = await knownSecrets(context, { project: worktree ?? handoff.path })
  const hidden = await hideSecrets({ content: handoff.content, validation }, known)
  return handoffOutline({ ...handoff, ...hidden, workspace, ...currentViewpoint(context) })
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
  const handoff = statOrNull(folder) && (await currentHandoff(context, folder))
  const session =
    latestSession(context, worktree) ??
    // All of a project's work may have been done in worktrees that are gone.
    (handoff || worktree !== project
      ? undefined
      : listSessions(context.mirror, { project, limit: 1 })[0])
  const viewpoint = currentViewpoint(context)
  if (!handoff) {
    if (session) return sessionOutline(await examineSession(context, session), viewpoint)
    throw new BatonError('not-found', `${folder} has no handoff and no session to resume from.`, {
      path: folder,
    })
  }

  const { version, content } = handoff
  // A linked worktree has a copy of each tracked handoff, which says nothing of the work done there.
  const isInherited = version !== undefined && version.worktree !== worktree
  const branch = checkedOutBranch(worktree)
  const isOtherThread =
    isInherited || (session && isOnBranch(session, branch) && (content.branch ?? branch) !== branch)
  const later =
    session &&
    (isInherited || cameAfter(session, handoff)) &&
    (await examineSession(context, session))
  if (later && isOtherThread) return sessionOutline(later, viewpoint)
  const outline = await (version && !isInherited
    ? versionOutline(context, version)
    : fileOutline(context, handoff.file))
  return later ? withLaterSession(outline, later, viewpoint) : outline
}

function cameAfter({ startedMs, endedMs }: SessionRow, handoff: CurrentHandoff): boolean {
  const { seenMs } = handoff
  // An agent often guesses the time that it states, so the file's own time counts where it fits.
  const isSavedDuring = (startedMs ?? endedMs) <= seenMs && seenMs <= endedMs + WRAP_UP_MS
  const atMs = isSavedDuring ? seenMs : handoffTimeMs(handoff)
  return (startedMs ?? endedMs) > atMs || endedMs > atMs + WRAP_UP_MS
}

export async function resumePrompt(
  context: Context,
  input: ParsedInput<'prompts.resume'>,
): Promise<Output<'prompts.resume'>> {
  const budget = input.budget ?? context.settings.resumeBudgetTokens
  const { leftOut, shortened, parts, ...prompt } = render(
    await targetOutline(context, input),
    budget,
  )
  return prompt
}
