import type { WriteRequest } from '../../../shared/contract/writing'
import { type HandoffDraft, WriteOptions, type WriteTarget } from '../../../shared/models/writing'
import { recordsOf } from '../archive/records'
import type { Context } from '../context'
import { findSession } from '../db/sessions'
import { locate } from '../projects/locate'
import { previewHandoff, saveHandoff } from '../write'
import { type Job, openJob, shown } from '../write/job'
import { deservesOffer } from '../write/offer'
import { draftFor, examinationOf, targetOf } from './drafts'
import { examineSession } from './examination'
import type { SomeHandlers } from './handler'
import { absolutePath } from './paths'

const editedDrafts = recordsOf<HandoffDraft>('handoff-draft')

const keyOf = ({ session, handoff, folder }: WriteTarget): string => session ?? handoff ?? folder

async function keepDraft(
  context: Context,
  target: WriteTarget,
  draft: HandoffDraft | null,
): Promise<void> {
  const { archive } = context
  const owner = { sessionId: target.session, project: locate(context, target.folder).project }
  await archive.write(() =>
    draft
      ? editedDrafts.put(archive, keyOf(target), draft, owner)
      : editedDrafts.remove(archive, keyOf(target)),
  )
}

async function jobFor(context: Context, { target, draft, options }: WriteRequest): Promise<Job> {
  const request = {
    draft,
    options,
    target: { ...target, folder: absolutePath(context, target.folder) },
  }
  return openJob(context, request, await examinationOf(context, target.session))
}

export const handlers = {
  async 'writing.draft'(context, wish) {
    const target = await targetOf(context, wish)
    const edited = editedDrafts.get(context.archive, keyOf(target))
    return { target, draft: edited ?? (await draftFor(context, target)), isEdited: edited !== null }
  },

  'writing.keepDraft': (context, { target, draft }) =>
    keepDraft(context, target, draft).then(() => null),

  'writing.preview': async (context, request) => previewHandoff(await jobFor(context, request)),

  async 'writing.save'(context, { stamp, agreed, ...request }) {
    const saved = await saveHandoff(await jobFor(context, request), stamp, agreed)
    if (saved.written) await keepDraft(context, request.target, null)
    return saved
  },

  async 'writing.offer'(context, { session }) {
    const examination = await examineSession(context, findSession(context.mirror, session))
    if (!deservesOffer(context, examination)) return null
    const target = await targetOf(context, { session, purpose: 'recovery' })
    const request = {
      target,
      draft: await draftFor(context, target),
      options: WriteOptions.parse({}),
    }
    const { path, declined } = await previewHandoff(await openJob(context, request, examination))
    return declined === null
      ? { target, path, question: `Write a handoff to ${shown(context, path)}?` }
      : null
  },
} satisfies SomeHandlers
