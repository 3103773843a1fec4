import { createLane } from '../../../shared/lane'
import type { HandoffId } from '../../../shared/models/basics'
import type { Project } from '../../../shared/models/project'
import type { Service } from '../supervisor'
import { listedThreads } from './prompt-rows'

const MIN_GAP_MS = 1000
/** An uncommitted change causes no event. */
const RECHECK_MS = 5 * 60_000

export interface DriftFollower {
  /** Tells it which projects the menu has. */
  show: (projects: Project[]) => void
  dispose: () => void
}

/** Validates the handoffs behind the menu's rows. It runs git, so the menu never waits for it. */
export function followDrift(
  service: Pick<Service, 'call' | 'subscribe'>,
  report: (drifted: HandoffId[]) => void,
): DriftFollower {
  let ids: HandoffId[] = []

  async function validate(): Promise<void> {
    if (ids.length === 0) return
    const statuses = await service.call('validation.statuses', { ids })
    report(statuses.filter(({ status }) => status === 'drifted').map(({ id }) => id))
  }

  // With no answer, no row claims to have drifted. The window gives the cause.
  const { request: check, close } = createLane(validate, 0, () => report([]), MIN_GAP_MS)

  const unsubscribe = service.subscribe((event) => {
    const isOutdated =
      event.type === 'changed'
        ? event.subjects.includes('commits') || event.subjects.includes('handoffs')
        : event.type === 'connection' || event.type === 'reset'
    if (isOutdated) check()
  })
  const timer = setInterval(check, RECHECK_MS)

  return {
    show(projects) {
      const listed = listedThreads(projects).flatMap(({ thread }) => thread.handoffId ?? [])
      const hasNew = listed.some((id) => !ids.includes(id))
      ids = listed
      if (hasNew) check()
    },
    dispose() {
      void close()
      unsubscribe()
      clearInterval(timer)
    },
  }
}
