import type { Run } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { factsOf } from '../../db/files'
import { sessionById, type SessionRow } from '../../db/sessions'
import { RECOVERY_WINDOW_MS } from './need'
import { keepRuns, type Observation } from './observe'

const isListed = ({ shutdown }: Run): boolean => shutdown === 'new' || shutdown === 'announced'

/** The sessions that a shutdown ended and that are not yet reopened or dismissed, newest first. */
export function sessionsBeforeReboot(context: Context, { current }: Observation): SessionRow[] {
  const isDue = (run: Run, row: SessionRow): boolean =>
    isListed(run) &&
    context.clock() - (run.endedAtMs ?? 0) < RECOVERY_WINDOW_MS &&
    (factsOf(row).turn.promptAtMs ?? 0) <= (run.endedAtMs ?? 0)
  return [...current]
    .flatMap(([id, runs]) => {
      const row = runs.some(isListed) ? sessionById(context.mirror, id) : undefined
      return row && !factsOf(row).turn.isScripted && runs.some((run) => isDue(run, row)) ? row : []
    })
    .sort((a, b) => b.endedMs - a.endedMs)
}

/** Marks these sessions as announced, or with null takes them off the list. */
export function markShutdown(
  context: Context,
  { current }: Observation,
  sessionIds: readonly string[],
  shutdown: 'announced' | null,
): Promise<void> {
  const marked = [...current]
    .filter(([id, runs]) => sessionIds.includes(id) && runs.some(isListed))
    .map(([id, runs]): [string, Run[]] => [
      id,
      runs.map((run) => (isListed(run) ? { ...run, shutdown } : run)),
    ])
  return keepRuns(context, marked)
}

export function restoreShutdown(
  context: Context,
  { runsOf }: Observation,
  sessionIds: readonly string[],
): Promise<void> {
  const restored = sessionIds.flatMap((id): [string, Run[]][] => {
    const [latest, ...earlier] = runsOf(id)
    if (!latest || latest.state === 'running') return []
    return [[id, [{ ...latest, shutdown: 'announced' }, ...earlier]]]
  })
  return keepRuns(context, restored)
}
