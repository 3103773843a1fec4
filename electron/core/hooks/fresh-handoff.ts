import { FRESH_HANDOFF_MS } from '../../../shared/limits'
import type { Context } from '../context'
import { TRAITS } from '../dialects/traits'
import { type CurrentHandoff, currentHandoff, handoffTimeMs } from '../handoffs/current'
import { type GitFacts, provenanceOf } from '../handoffs/git-facts'

export interface FreshHandoff extends CurrentHandoff {
  /** When the file got this content, which is more exact than a stated date. */
  changedMs: number
  /** It is known not to have come with the repository. */
  isOwn: boolean
}

/** The current handoff, if it is young enough to be offered unasked. */
export async function freshHandoff(
  context: Context,
  folder: string,
  git: GitFacts,
): Promise<FreshHandoff | null> {
  const sinceMs = context.clock() - FRESH_HANDOFF_MS
  const handoff = await currentHandoff(context, folder, sinceMs)
  if (!handoff || handoffTimeMs(handoff) <= sinceMs) return null
  const { isLocal, committedMs } = await provenanceOf(git, handoff.file)
  // A clone gives every file the time of the clone.
  const changedMs = committedMs ?? handoff.seenMs
  const writtenMs = Math.min(
    handoffTimeMs(handoff),
    handoff.content.writtenAt ? Infinity : changedMs,
  )
  const isOwn = isLocal || handoff.isTrusted || Boolean(handoff.version?.sessionId)
  return writtenMs > sinceMs ? { ...handoff, writtenMs, changedMs, isOwn } : null
}

export const hasPlaceholder = ({ dialect, text }: FreshHandoff): boolean =>
  TRAITS[dialect].placeholder?.isIn(text) ?? false
