// Each hook loads only its own part, since the agent waits for it.
import type { HookedSession } from '../../../shared/contract/agents'
import type { Context } from '../context'
import { isForgotten } from '../projects/exclusions'
import { keepExitReason } from '../recover/endings/exit-reasons'
import { statOrNull } from '../system/files'
import type { SomeHandlers } from './handler'
import { absolutePath } from './paths'

/** Null before the first prompt, and for a session that Baton must not read. */
function transcriptOf(
  context: Context,
  { session, folder, transcript }: HookedSession,
): string | null {
  if (transcript === null || isForgotten(context, session, folder)) return null
  const file = absolutePath(context, transcript)
  return statOrNull(file) && file
}

export const handlers = {
  async 'hooks.notice'(context, { session, folder }) {
    const { noticeFor } = await import('../hooks/notice')
    return noticeFor(context, absolutePath(context, folder), session)
  },

  async 'hooks.instructions'(context, hooked) {
    const transcript = transcriptOf(context, hooked)
    if (transcript === null) return null
    const { standingInstructions } = await import('../hooks/instructions')
    return standingInstructions(transcript)
  },

  async 'hooks.keepCheckpoint'(context, hooked) {
    const transcript = transcriptOf(context, hooked)
    if (transcript === null) return null
    const { claudeSessionAt, sessionRowOf } = await import('../hooks/unindexed')
    const { keepCheckpoint } = await import('./bundles')
    const row = sessionRowOf(context, claudeSessionAt(transcript), Infinity)
    await keepCheckpoint(context, row, 'compaction')
    return null
  },

  async 'hooks.keepExitReason'(context, { session, folder, reason }) {
    await keepExitReason(context, session, absolutePath(context, folder), reason)
    return null
  },
} satisfies SomeHandlers
