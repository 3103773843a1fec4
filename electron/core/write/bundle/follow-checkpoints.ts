import { createLane } from '../../../../shared/lane'
import { checkpoints } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { factsOf } from '../../db/files'
import { listSessions, type SessionRow } from '../../db/sessions'
import type { Following } from '../../sync/follow'

/** A session that has been quiet for longer did not reach the trigger just now. */
const RECENT_MS = 10 * 60_000
const DELAY_MS = 500

/** Keeps a checkpoint when a running session's context reaches the trigger, once between compactions. */
export function followCheckpoints(context: Context): Following {
  function isDue(row: SessionRow): boolean {
    const { contextTokens, compactionCount } = factsOf(row)
    const { checkpointTokens, keepCopies } = context.settings
    if (!keepCopies || (contextTokens ?? 0) < checkpointTokens) return false
    const kept = checkpoints.get(context.archive, row.sessionId) ?? []
    return !kept.some(
      (one) =>
        one.compactionCount === compactionCount && (one.contextTokens ?? 0) >= checkpointTokens,
    )
  }

  async function keepThoseDue(): Promise<void> {
    for (const row of listSessions(context.mirror, { sinceMs: context.clock() - RECENT_MS }).filter(
      isDue,
    )) {
      const { keepCheckpoint } = await import('./generate')
      const checkpoint = await keepCheckpoint(context, row, 'trigger')
      if (!checkpoint || !context.settings.notifyAtCheckpoint) continue
      const { sessionId, contextTokens } = checkpoint
      context.emit({ type: 'checkpoint', sessionId, project: row.project, contextTokens })
    }
  }

  const lane = createLane(keepThoseDue, DELAY_MS, (error) => {
    if (!context.signal.aborted) context.log.error('Could not keep a checkpoint', error)
  })
  lane.request()
  return {
    onEvent(event) {
      if (event.type === 'changed' && event.subjects.includes('sessions')) lane.request()
    },
    close: lane.close,
  }
}
