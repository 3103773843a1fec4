import { messageOf } from '../../../shared/errors'
import { LIVE_LOOKBACK } from '../../../shared/format/session'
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
  let isBusy = false
  let isStale = false

  async function refresh(): Promise<void> {
    isStale = isBusy
    if (isBusy) return
    isBusy = true
    try {
      const [projects, status, interrupted, beforeReboot] = await Promise.all([
        service.call('projects.list', {}),
        service.call('mirror.status', {}),
        service.call('sessions.list', { needsRecovery: true }),
        service.call('reboot.sessions', {}),
      ])
      const recent = projects.some(({ isLive }) => isLive)
        ? await service.call('sessions.list', { limit: LIVE_LOOKBACK })
        : []
      const { progress, now } = status
      const rebootCount = beforeReboot.length
      update({ projects, status, progress, now, interrupted, rebootCount, recent, problem: null })
      drift.show(projects)
    } catch (error) {
      update({ problem: messageOf(error), progress: null })
    }
    setTimeout(() => {
      isBusy = false
      if (isStale) void refresh()
    }, MIN_GAP_MS)
  }

  const unsubscribe = service.subscribe((event) => {
    if (event.type === 'progress') return update({ progress: event.progress })
    if (event.type === 'reset') {
      update({ ...NOTHING_KNOWN, isDemo: service.isDemo() })
    }
    void refresh()
  })
  const timer = setInterval(() => void refresh(), IDLE_REFRESH_MS)
  void refresh()

  return () => {
    isStale = false
    unsubscribe()
    drift.dispose()
    clearInterval(timer)
  }
}
