import { BatonError } from '../../../../shared/errors'
import { DAY_MS } from '../../../../shared/time'
import { deliveries, type Delivery } from '../../archive/record-kinds'
import { idOf } from '../../dialects/team/names'
import { keyOf, ofTeam } from '../inbox/records'
import type { Team } from '../workspace/team'

export const STEP_NAMES = ['graph', 'push', 'publish', 'notify'] as const
export type StepName = (typeof STEP_NAMES)[number]

const KEPT_MS = 30 * DAY_MS

export const WITHDRAWN_ENDING = '.dismissed'

/** Where a handoff's text is, from `memory/`. */
export const keptFile = ({ file, isWithdrawn }: Delivery): string =>
  isWithdrawn ? file + WITHDRAWN_ENDING : file

export const needsWithdrawing = ({ isDismissed, isWithdrawn, push }: Delivery): boolean =>
  isDismissed && !isWithdrawn && push.state !== 'done'

/** Newest first. */
export function allDeliveries(team: Team): Delivery[] {
  const all = ofTeam(team, deliveries.all(team.context.archive))
  return [...all.values()].sort((a, b) => b.savedMs - a.savedMs)
}

/** The handoffs that are only on this machine, by the ids that their files have now. */
export function unpushedIds(team: Team): Set<string> {
  const unpushed = allDeliveries(team).filter(
    ({ push, isWithdrawn }) => push.state !== 'done' && !isWithdrawn,
  )
  return new Set(unpushed.flatMap(({ file }) => idOf(file) ?? []))
}

export function isUnsent(delivery: Delivery): boolean {
  const isOpen = (name: StepName): boolean => ['waiting', 'failed'].includes(delivery[name].state)
  return (
    delivery.push.state !== 'done' || STEP_NAMES.some(isOpen) || delivery.noticeToApprove !== null
  )
}

/** By an id or its start, under its first name or the one that it has now. */
export function findDelivery(team: Team, given: string): Delivery {
  const exact = deliveries.get(team.context.archive, keyOf(team, given))
  if (exact) return exact
  const [found, other] = allDeliveries(team).filter(
    ({ id, file }) => id.startsWith(given) || idOf(file)?.startsWith(given),
  )
  if (found && !other) return found
  throw found
    ? new BatonError('ambiguous', `Several sent handoffs start with ${given}. Give more of the id.`)
    : new BatonError('not-found', `No handoff that you sent has an id that starts with ${given}.`)
}

export async function addDelivery(team: Team, delivery: Delivery): Promise<void> {
  const { archive } = team.context
  await archive.write(() => {
    for (const old of allDeliveries(team)) {
      const isOver = old.isDismissed ? !needsWithdrawing(old) : !isUnsent(old)
      const isOld = delivery.savedMs - old.savedMs > KEPT_MS
      if (isOver && isOld) deliveries.remove(archive, keyOf(team, old.id))
    }
    deliveries.put(archive, keyOf(team, delivery.id), delivery, { project: team.root })
  })
  team.context.changed('team')
}

export async function changeDelivery(
  team: Team,
  id: string,
  change: Partial<Delivery> | ((delivery: Delivery) => Partial<Delivery>),
): Promise<void> {
  const { archive } = team.context
  await archive.write(() => {
    const before = findDelivery(team, id)
    const after = { ...before, ...(typeof change === 'function' ? change(before) : change) }
    deliveries.put(archive, keyOf(team, before.id), after, { project: team.root })
  })
  team.context.changed('team')
}
