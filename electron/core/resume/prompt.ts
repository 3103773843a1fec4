import type { ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import { relativeTo, withTilde } from '../../../shared/format/path'
import type { PromptMaterial, ResumePrompt } from '../../../shared/models/prompt'
import type { Context } from '../context'
import { findHandoff, handoffBody, type HandoffRow } from '../db/handoffs'
import { findSession, listSessions, type SessionRow } from '../db/sessions'
import { lastCommitTimeMs } from '../git/commits'
import { unlessGitFails } from '../git/open'
import { checkHandoff } from '../handoffs/check'
import { currentHandoff, type CurrentHandoff } from '../handoffs/current'
import { gitFactsOf, provenanceOf } from '../handoffs/git-facts'
import type { CheckTarget } from '../handoffs/subject'
import { readHandoffFile } from '../ingest/handoffs/read-file'
import { refuseExcluded } from '../projects/exclusions'
import { absolutePath, locateGiven } from '../projects/given-paths'
import { locate } from '../projects/locate'
import { checkedOutBranch } from '../projects/repository'
import { withOlderHandoff, withProjectRules } from '../prompt/combine'
import { type HandoffInput, handoffMaterial } from '../prompt/from-handoff'
import { isUnticked, render } from '../prompt/render'
import { sessionMaterial } from '../prompt/session'
import { examineSession, workspaceAt } from '../recover/examine-session'
import { hideSecrets } from '../secrets'
import { isAsked, isOnBranch, latestSession, wentOnAfter } from '../sessions/choose'
import { knownSecrets } from '../sources/known-secrets'
import { statOrNull } from '../system/files'
import { latestEdits } from '../validate/workspace/history'
import { projectRules, savedChoices } from './choices'
import { currentViewpoint } from './recovery'

export async function resumePrompt(
  context: Context,
  { target, budget = context.settings.resumeBudgetTokens }: ParsedInput<'prompts.resume'>,
): Promise<ResumePrompt> {
  const { leftOut, shortened, parts, ...prompt } = render(
    await targetMaterial(context, target),
    budget,
  )
  return prompt
}

async function targetMaterial(
  context: Context,
  target: ParsedInput<'prompts.resume'>['target'],
): Promise<PromptMaterial> {
  if ('folder' in target) return folderMaterial(context, absolutePath(context, target.folder))
  if ('file' in target) return fileMaterial(context, absolutePath(context, target.file))
  if ('handoff' in target)
    return versionMaterial(context, findHandoff(context.mirror, target.handoff))
  return tickedMaterial(context, findSession(context.mirror, target.session))
}

/** A session's material, without what the user ticked off in the composer. */
async function tickedMaterial(context: Context, row: SessionRow): Promise<PromptMaterial> {
  const choices = savedChoices(context, row)
  const material = sessionMaterial(
    await examineSession(context, row),
    currentViewpoint(context),
    choices,
  )
  return {
    ...material,
    items: material.items.filter(({ id }) => !isUnticked(id, choices.unticked)),
  }
}

async function checkedMaterial(
  context: Context,
  target: CheckTarget,
  handoff: Pick<HandoffInput, 'content' | 'path' | 'writtenAtMs'> & { worktree: string | null },
): Promise<PromptMaterial> {
  const validation = await unlessGitFails(checkHandoff(context, target))
  const worktree = validation?.worktree ?? handoff.worktree
  const workspace = worktree === null ? null : await workspaceAt(context, worktree)
  const known = await knownSecrets(context, { project: worktree ?? handoff.path })
  const hidden = await hideSecrets({ content: handoff.content, validation }, known)
  const material = handoffMaterial({
    ...handoff,
    ...hidden,
    workspace,
    ...currentViewpoint(context),
  })
  return withProjectRules(
    material,
    projectRules(context, worktree && locate(context, worktree).project),
  )
}

function versionMaterial(context: Context, row: HandoffRow): Promise<PromptMaterial> {
  const { content } = handoffBody(context.mirror, row.id)
  return checkedMaterial(
    context,
    { handoff: row.id },
    { ...row, content, writtenAtMs: row.writtenMs },
  )
}

/** Any file will do, also one that Baton does not watch. */
async function fileMaterial(context: Context, file: string): Promise<PromptMaterial> {
  const { content } = await readHandoffFile(file)
  const writtenAtMs = content.writtenAt
    ? Date.parse(content.writtenAt)
    : Number(statOrNull(file)?.mtimeMs)
  return checkedMaterial(context, { file }, { content, path: file, writtenAtMs, worktree: null })
}

/** The thread of work in a worktree. The newer of its handoff and its session leads. */
async function folderMaterial(context: Context, folder: string): Promise<PromptMaterial> {
  const { project, worktree } = locateGiven(context, folder)
  refuseExcluded(context, project)
  const handoff = statOrNull(folder) && (await currentHandoff(context, folder))
  const session =
    latestSession(context, worktree) ??
    // All of a project's work may have been done in worktrees that are gone.
    (handoff || worktree !== project
      ? undefined
      : listSessions(context.mirror, { project, limit: 1 })[0])
  if (!handoff) {
    if (session) return tickedMaterial(context, session)
    throw new BatonError('not-found', `${folder} has no handoff and no session to resume from.`, {
      path: folder,
    })
  }

  const { version, file } = handoff
  // A linked worktree has a copy of each tracked handoff, which says nothing of the work done there.
  const isInherited = version !== undefined && version.worktree !== worktree
  if (!session || !(isInherited || (await cameAfter(context, session, handoff, worktree))))
    return version && !isInherited ? versionMaterial(context, version) : fileMaterial(context, file)

  const later = await tickedMaterial(context, session)
  const branch = checkedOutBranch(worktree)
  const isOtherThread = isOnBranch(session, branch) && (handoff.content.branch ?? branch) !== branch
  if (isInherited || isOtherThread) return later
  const older = await (version ? versionMaterial(context, version) : fileMaterial(context, file))
  return withOlderHandoff(later, older, withTilde(relativeTo(file, worktree), context.places.home))
}

/** Whether a session went on after the handoff was written. Bundles ask this too. */
export async function cameAfter(
  context: Context,
  session: SessionRow,
  handoff: CurrentHandoff,
  worktree: string,
): Promise<boolean> {
  if (!isAsked(session)) return false
  // A checkout gives a file a new time, and its commit keeps the true one.
  const { committedMs } = await provenanceOf(
    gitFactsOf(worktree, context.signal),
    handoff.file,
    // Checking the handoff lists these commits anyway.
    async (git, path) => (await latestEdits(git, path))[0]?.at ?? lastCommitTimeMs(git, path),
  )
  const seenMs = Math.min(handoff.seenMs, committedMs ?? Infinity)
  return wentOnAfter(session, { ...handoff, seenMs })
}
