import type { Context } from '../../context'
import { realPathOrNull } from '../../projects/locate'
import { transcriptRoots } from '../../sources/roots'
import { relativeInside } from '../../system/files'
import { filesOpenIn } from '../../system/open-files'
import { linuxStartTicks } from '../../system/processes'
import type { Registration } from '../../transcripts/format'

/** The live sessions of agents that keep no registry, by the transcripts that they hold open. */
export async function findHolders(context: Context): Promise<Registration[]> {
  const holders = new Map<string, Registration>()
  for (const { format, root } of transcriptRoots(context)) {
    const realRoot = format.holderName === undefined ? null : realPathOrNull(root)
    if (realRoot === null) continue
    for (const { pid, path } of await filesOpenIn(format.holderName ?? '')) {
      const sessionId = format.identify(relativeInside(realRoot, path) ?? '')?.sessionId
      if (!sessionId) continue
      const claim = { pid, startTicks: linuxStartTicks(pid), startedAtMs: null, domain: null }
      holders.set(sessionId, {
        ...claim,
        sessionId,
        status: null,
        waitingFor: null,
        holdsFile: true,
      })
    }
  }
  return [...holders.values()]
}
