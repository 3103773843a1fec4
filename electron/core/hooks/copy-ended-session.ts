import type { HookedSession } from '../../../shared/contract/agents'
import { BatonError } from '../../../shared/errors'
import { owedWork } from '../archive/record-kinds'
import type { Context } from '../context'
import { copySession } from '../ingest/copies'
import { adoptLostCopies } from '../ingest/forget'
import { hookedSessionAt, startFolderOf } from '../sessions/unindexed'
import { transcriptRoots } from '../sources/roots'
import { realPathOrNull } from '../system/canonical-path'
import { hookedTranscript } from './hooked-transcript'

/** It may be the last that Baton sees of the session before the agent deletes it. */
export async function copyEndedSession(context: Context, hooked: HookedSession): Promise<void> {
  const transcript = hookedTranscript(context, hooked)
  if (transcript === null) return
  const file = hookedSessionAt(transcript)
  const { format, relativePath } = file
  const identity = format.identify(relativePath)
  const known = transcriptRoots(context).find(
    (one) =>
      one.format.agent === format.agent && realPathOrNull(one.root) === realPathOrNull(file.root),
  )
  if (!known || identity?.role !== 'session') return
  if (owedWork.get(context.archive, 'adopt')) await adoptLostCopies(context)
  const [problem] = await copySession(context, {
    agent: format.agent,
    root: known.root,
    relativePath,
    role: identity.role,
    sessionId: identity.sessionId,
    cwd: startFolderOf(file) ?? hooked.folder,
  })
  if (problem) throw new BatonError('unwritable', `${problem.path}: ${problem.message}`)
}
