import type { Output, ParsedInput } from '../../../shared/contract'
import type { WriteRequest } from '../../../shared/contract/writing'
import type { Ending } from '../../../shared/models/session'
import { WriteOptions, type WriteTarget } from '../../../shared/models/writing'
import { editedDrafts, savedVersions } from '../archive/record-kinds'
import type { Context } from '../context'
import { handoffBody, listHandoffs } from '../db/handoffs'
import { findSession } from '../db/sessions'
import { hasPlaceholderNotes } from '../dialects/notes/traits'
import { absolutePath } from '../projects/given-paths'
import { locate } from '../projects/locate'
import type { Examination } from '../recover/examine'
import { examineSession } from '../recover/examine-session'
import { ofKind } from '../recover/findings/finding'
import { previewHandoff, saveHandoff } from '.'
import { withinLimits } from './draft'
import { type Job, openJob, shown } from './job'
import { mergeDrafts } from './merge-drafts'
import { chooseWriteTarget, examineIfKnown, prefilledDraft } from './prefilled-drafts'

const draftKey = ({ session, handoff, folder }: WriteTarget): string => session ?? handoff ?? folder

export async function keepDraft(
  context: Context,
  { target, draft, prefilled }: ParsedInput<'writing.keepDraft'>,
): Promise<void> {
  const { archive } = context
  const owner = { sessionId: target.session, project: locate(context, target.folder).project }
  const kept = draft && {
    ...draft,
    prefilled: prefilled ?? (await prefilledDraft(context, target)),
  }
  await archive.write(() =>
    kept
      ? editedDrafts.put(archive, draftKey(target), kept, owner)
      : editedDrafts.remove(archive, draftKey(target)),
  )
}

export async function jobForRequest(
  context: Context,
  { target, draft, options }: WriteRequest,
): Promise<Job> {
  const request = {
    draft,
    options,
    target: { ...target, folder: absolutePath(context, target.folder) },
  }
  return openJob(context, request, await examineIfKnown(context, target.session))
}

/** Prefilled from the facts as they are now, with the changes that the user has made. */
export async function openDraft(
  context: Context,
  request: ParsedInput<'writing.draft'>,
): Promise<Output<'writing.draft'>> {
  const target = await chooseWriteTarget(context, request)
  const fresh = await prefilledDraft(context, target)
  const kept = editedDrafts.get(context.archive, draftKey(target))
  if (!kept) return { target, draft: fresh, prefilled: fresh, isEdited: false }
  // Where it is not known what was prefilled, every word may be the user's.
  const { prefilled, ...edited } = kept
  const draft = prefilled ? withinLimits(mergeDrafts({ prefilled, edited, fresh })) : edited
  return { target, draft, prefilled: fresh, isEdited: true }
}

export async function saveDraft(
  context: Context,
  { stamp, agreed, ...request }: ParsedInput<'writing.save'>,
): Promise<Output<'writing.save'>> {
  const saved = await saveHandoff(await jobForRequest(context, request), stamp, agreed)
  if (saved.written) await keepDraft(context, { target: request.target, draft: null })
  return saved
}

export async function offerHandoff(
  context: Context,
  { session }: ParsedInput<'writing.offer'>,
): Promise<Output<'writing.offer'>> {
  const examination = await examineSession(context, findSession(context.mirror, session))
  if (!deservesOffer(context, examination)) return null
  const target = await chooseWriteTarget(context, { session, purpose: 'recovery' })
  const request = {
    target,
    draft: await prefilledDraft(context, target),
    options: WriteOptions.parse({}),
  }
  const { path, declined } = await previewHandoff(await openJob(context, request, examination))
  return declined === null
    ? { target, path, question: `Write a handoff to ${shown(context, path)}?` }
    : null
}

const BROKEN_OFF: Ending[] = ['cut-off', 'stopped', 'api-error', 'usage-limit', 'context-full']

/** Whether the session has ended with work in flight, and no handoff covers it. */
function deservesOffer(
  { archive, mirror }: Context,
  { session, workspace, findings, edits }: Examination,
): boolean {
  if (session.ending === 'live' || session.project === null || !workspace?.exists) return false
  const hasWorkInFlight =
    ofKind(findings, 'openTask', 'startedTask', 'running', 'unapproved', 'subagent').length > 0 ||
    edits.some(({ verdict }) => verdict === 'uncommitted') ||
    (BROKEN_OFF.includes(session.ending) && session.toolCallCount > 0)
  const endedMs = Date.parse(session.endedAt ?? '')
  const isCovered = listHandoffs(mirror, session.project, false)
    .filter(
      (row) =>
        row.sessionId === session.id ||
        (row.worktree === session.worktree &&
          row.writtenMs >= endedMs &&
          !savedVersions.get(archive, row.id)),
    )
    .some((row) => !hasPlaceholderNotes(handoffBody(mirror, row.id).text))
  return hasWorkInFlight && !isCovered
}
