import type { SessionId } from '../../../shared/models/basics'
import { previewHandoff } from '../write'
import { listDigests, resumeDigest } from '../write/digest/resume'
import { checkForSkillUpdate } from '../write/digest/update-check'
import { placeAt } from '../write/job'
import { pendingNotes } from '../write/notes/lost-session'
import { jobForRequest, keepDraft, offerHandoff, openDraft, saveDraft } from '../write/requests'
import type { SomeHandlers } from './handler'

export const handlers = {
  'writing.draft': openDraft,
  'writing.keepDraft': keepDraft,
  'writing.preview': async (context, request) =>
    previewHandoff(await jobForRequest(context, request)),
  'writing.save': saveDraft,
  'writing.offer': offerHandoff,

  'digest.list': listDigests,
  'digest.checkUpdate': checkForSkillUpdate,
  'digest.resume': resumeDigest,

  'notes.pending'(context, { folder, except }) {
    const pending = pendingNotes(context, placeAt(context, folder).worktree, except)
    return pending && { path: pending.path, candidates: pending.candidates as SessionId[] }
  },
} satisfies SomeHandlers
