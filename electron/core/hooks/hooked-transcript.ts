import type { HookedSession } from '../../../shared/contract/agents'
import type { Context } from '../context'
import { isForgotten } from '../projects/exclusions'
import { absolutePath } from '../projects/given-paths'
import { statOrNull } from '../system/files'

/** Null before the first prompt, and for a session that Baton must not read. */
export function hookedTranscript(
  context: Context,
  { session, folder, transcript }: HookedSession,
): string | null {
  if (transcript === null || isForgotten(context, session, folder)) return null
  const file = absolutePath(context, transcript)
  return statOrNull(file) && file
}
