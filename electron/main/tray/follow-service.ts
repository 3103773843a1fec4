import { messageOf } from '../../../shared/errors'
import { LONG_WAIT_MS } from '../../../shared/format/session'
import { createLane } from '../../../shared/lane'
import type { Service } from '../supervisor'
import { followDrift } from './follow-drift'
import { NOTHING_KNOWN, type TrayState } from './menu-model'

/** A busy session changes the mirror many times a second. */
const MIN_GAP_MS = 500
/** Projects cool down without any event. */
const IDLE_REFRESH_MS = 30 * 60_000

/** Reports what the tray shows, now and whenever it may have changed. Returns a way to stop. */
export function followService(
  service: Pick<Service, 'call' | 'subscribe' | 'isDemo'>,
  update: (change: Partial<TrayState>) => void,
): () => void {
  const drift = followDrift(service, (drifted) => update({ drifted }))
  let waitTimer: NodeJS.Timeout | undefined

  async function refresh(): Promise<void> {
    const [projects, status, interrupted, beforeReboot] = await Promise.all([
      service.call('projects.list', { tasks: 'hot' }),
      service.call('mirror.status', {}),
      service.call('sessions.list', { needsRecovery: true }),
      service.call('reboot.sessions', {}),
    ])
    const { progress, now } = status
    const rebootCount = beforeReboot.length
    update({ projects, status, progress, now, interrupted, rebootCount, problem: null })
    drift.show(projects)

    // A wait grows long without any event.
    const dueInMs = projects
      .flatMap(({ threads }) => threads.flatMap(({ waitingSince }) => waitingSince ?? []))
      .map((since) => Date.parse(since) + LONG_WAIT_MS - Date.parse(now))
      .filter((leftMs) => leftMs > 0)
    clearTimeout(waitTimer)
    if (dueInMs.length > 0) waitTimer = setTimeout(lane.request, Math.min(LONG_WAIT_MS, ...dueInMs))
  }

  const onError = (error: unknown): void => update({ problem: messageOf(error), progress: null })
  const lane = createLane(refresh, 0, onError, MIN_GAP_MS)

  const unsubscribe = service.subscribe((event) => {
    if (event.type === 'progress') return update({ progress: event.progress })
    if (event.type === 'reset') {
      update({ ...NOTHING_KNOWN, isDemo: service.isDemo() })
    }
    lane.request()
  })
  const timer = setInterval(lane.request, IDLE_REFRESH_MS)
  lane.request()

  return () => {
    void lane.close()
    unsubscribe()
    drift.dispose()
    clearInterval(timer)
    clearTimeout(waitTimer)
  }
}
