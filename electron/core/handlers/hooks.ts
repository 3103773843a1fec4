// Each hook loads only its own part, since the agent waits for it.
import { hookedTranscript } from '../hooks/hooked-transcript'
import { absolutePath } from '../projects/given-paths'
import { keepExitReason } from '../sessions/endings/exit-reasons'
import type { SomeHandlers } from './handler'

export const handlers = {
  async 'hooks.notice'(context, { session, folder }) {
    const { noticeFor } = await import('../hooks/notice')
    return noticeFor(context, absolutePath(context, folder), session)
  },

  async 'hooks.instructions'(context, hooked) {
    const transcript = hookedTranscript(context, hooked)
    if (transcript === null) return null
    const { standingInstructions } = await import('../hooks/instructions')
    return standingInstructions(context, transcript, hooked)
  },

  async 'hooks.keepCheckpoint'(context, hooked) {
    const transcript = hookedTranscript(context, hooked)
    if (transcript === null) return
    const { hookedSessionAt, readSessionFile } = await import('../sessions/unindexed')
    const { keepCheckpoint } = await import('../write/bundle/generate')
    const row = readSessionFile(context, hookedSessionAt(transcript), Infinity)
    await keepCheckpoint(context, row, 'compaction')
  },

  async 'hooks.blockCompaction'(context, input) {
    const { blockCompaction } = await import('../hooks/block-compaction')
    return blockCompaction(context, input)
  },

  async 'hooks.keepCopy'(context, hooked) {
    const { copyEndedSession } = await import('../hooks/copy-ended-session')
    await copyEndedSession(context, hooked)
  },

  'hooks.keepExitReason': (context, { session, folder, reason }) =>
    keepExitReason(context, session, absolutePath(context, folder), reason),
} satisfies SomeHandlers
