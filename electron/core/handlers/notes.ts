import type { SessionId } from '../../../shared/models/basics'
import { sessionById } from '../db/sessions'
import { writeTurnLog } from '../dialects/notes/turn-log'
import { placeAt } from '../write/job'
import { pendingNotes } from '../write/notes/lost-session'
import { tailOf, turnLogOf } from '../write/notes/record'
import { hiderFor } from '../write/privacy'
import { examinationOf } from './drafts'
import type { SomeHandlers } from './handler'
import { absolutePath } from './paths'

export const handlers = {
  'notes.pending'(context, { folder, except }) {
    const pending = pendingNotes(
      context,
      placeAt(context, absolutePath(context, folder)).worktree,
      except,
    )
    if (!pending) return null
    const candidates = pending.candidates as SessionId[]
    return {
      path: pending.path,
      candidates,
      session: candidates.length === 1 ? (candidates[0] ?? null) : null,
    }
  },

  async 'notes.record'(context, { folder, session }) {
    const { worktree } = placeAt(context, absolutePath(context, folder))
    const { turns, cursor, warnings } = turnLogOf(worktree, session)
    const row = sessionById(context.mirror, session)
    const hide = hiderFor([worktree], (await examinationOf(context, session))?.log ?? null)
    const tail = row ? await tailOf(context, row, cursor, hide) : []
    return { log: writeTurnLog(await hide(turns)), tail: writeTurnLog(tail), warnings }
  },
} satisfies SomeHandlers
