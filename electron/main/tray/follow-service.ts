import { messageOf } from '../../../shared/errors'
import type { Service } from '../supervisor'
import type { TrayState } from './menu-model'

/** A busy session changes the mirror many times a second. */
const MIN_GAP_MS = 500
/** Projects cool down without any event. */
const IDLE_REFRESH_MS = 30 * 60_000

/** Reports what the tray shows, now and whenever it may have changed. Returns a way to stop. */
export function followService(
  service: Pick<Service, 'call' | 'subscribe' | 'isDemo'>,
  update: (change: Partial<TrayState>) => void,
): () => void {
  let isBusy = false
  let isStale = false

  async function refresh(): Promise<void> {
    isStale = isBusy
    if (isBusy) return
    isBusy = true
    try {
      const [projects, status] = await Promise.all([
        service.call('projects.list', {}),
        service.call('mirror.status', {}),
      ])
      update({ projects, status, progress: status.progress, problem: null })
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
      update({ projects: [], status: null, notice: null, isDemo: service.isDemo() })
    }
    void refresh()
  })
  const timer = setInterval(() => void refresh(), IDLE_REFRESH_MS)
  void refresh()

  return () => {
    isStale = false
    unsubscribe()
    clearInterval(timer)
  }
}
