import { setTimeout as sleep } from 'node:timers/promises'
import type { Delivery } from '../../archive/record-kinds'
import { withArtifacts } from '../../dialects/team/write'
import { hideFromTeam } from '../secrets'
import { allowedGraph, describeLapse, ifAllowed, isAllowed, lapsedConsents } from '../consents'
import { readHandoffText } from '../inbox/handoff-file'
import { indexHandoff, todaysArtifacts } from '../services/graph'
import { noticeText, notify } from '../services/notices'
import { publish } from '../services/pages'
import { noticeRouteOf, pageRouteOf } from '../services/routes'
import { troubleOf } from '../trouble'
import { type Team, withLock } from '../workspace/team'
import {
  allDeliveries,
  changeDelivery,
  findDelivery,
  STEP_NAMES,
  type StepName,
} from './deliveries'
import { undoDismissal } from './dismiss'
import { editHandoff, pushHandoff } from './share'

export interface Leave {
  /** The push of the memory repository is allowed this once. */
  mayPush: boolean
  approvedNotice?: string | undefined
}

/** What a step adds to the record. Null if it is not allowed, or has nowhere to go. */
type Work = (delivery: Delivery) => Promise<Partial<Delivery> | null>

const FAILURES: Record<StepName, string> = {
  graph: 'The graph is offline, and syncs at the next save',
  push: 'The push failed, so the handoff is only on this machine',
  publish: 'The page was not published',
  notify: 'The notice failed',
}
/** The commit waits this long for today's artifacts. A slow graph must not hold up the push. */
const ARTIFACTS_WAIT_MS = 5000

/** Runs graph, push and publish-then-notify side by side. A step that is done is never repeated. */
export function deliver(team: Team, id: string, leave: Leave): Promise<void> {
  return withLock(team, 'sending', async () => {
    await undoDismissal(team, id)
    const delivery = findDelivery(team, id)
    const markdown = readHandoffText(team, delivery.file)
    const open = STEP_NAMES.filter((name) => delivery[name].state !== 'done')
    const waiting = Object.fromEntries(open.map((name) => [name, { state: 'waiting' }]))
    await changeDelivery(team, id, waiting)
    await addNotes(team, id, (await lapsedConsents(team)).map(describeLapse))

    await Promise.all([
      indexInGraph(team, id),
      addArtifacts(team, delivery).then(() => runStep(team, id, 'push', pushing(team, leave))),
      runStep(team, id, 'publish', publishing(team, markdown)).then(() =>
        runStep(team, id, 'notify', notifying(team, leave)),
      ),
    ])
    const { file, graph } = findDelivery(team, id)
    if (graph.state === 'failed' || graph.state === 'skipped') return
    if (file !== delivery.file) await changeDelivery(team, id, { graph: { state: 'waiting' } })
    await catchUpGraph(team)
  })
}

/** Indexes the handoffs that the graph has missed, until it fails again. */
async function catchUpGraph(team: Team): Promise<void> {
  for (const { id, graph, isDismissed } of allDeliveries(team)) {
    if (isDismissed || (graph.state !== 'failed' && graph.state !== 'waiting')) continue
    await indexInGraph(team, id)
    if (findDelivery(team, id).graph.state === 'failed') return
  }
}

async function runStep(team: Team, id: string, name: StepName, work: Work): Promise<void> {
  const delivery = findDelivery(team, id)
  if (delivery[name].state === 'done') return
  const change = await work(delivery).then(
    (found) => ({ [name]: { state: found ? 'done' : 'skipped' }, ...found }),
    async (error: unknown) => ({
      [name]: { state: 'failed', trouble: await troubleOf(team, FAILURES[name], error) },
    }),
  )
  await changeDelivery(team, id, change)
}

function addNotes(team: Team, id: string, added: readonly string[]): Promise<void> {
  return changeDelivery(team, id, ({ notes }) => ({ notes: [...new Set([...notes, ...added])] }))
}

function indexInGraph(team: Team, id: string): Promise<void> {
  const gateway = allowedGraph(team)
  return runStep(
    team,
    id,
    'graph',
    async (delivery) => gateway && indexHandoff(team, gateway, delivery),
  )
}

/** Only before the first commit. A failure shows in the graph's own step. */
async function addArtifacts(team: Team, { id, push, artifactCount }: Delivery): Promise<void> {
  const gateway = allowedGraph(team)
  if (!gateway || artifactCount !== null || push.state === 'done' || push.state === 'failed') return
  const giveUp = new AbortController()
  const signal = AbortSignal.any([team.context.signal, giveUp.signal])
  try {
    const asking = todaysArtifacts(team, gateway, signal)
    const found = await Promise.race([asking, sleep(ARTIFACTS_WAIT_MS, null, { signal })])
    if (found === null) return
    const artifacts = await hideFromTeam(team, found)
    await editHandoff(team, id, (text) => withArtifacts(text, artifacts))
    await changeDelivery(team, id, ({ card }) => ({
      card: { ...card, artifacts },
      artifactCount: artifacts.length,
    }))
  } catch (error) {
    await troubleOf(team, "Today's artifacts were not added", error)
  } finally {
    giveUp.abort()
  }
}

const pushing =
  (team: Team, { mayPush }: Leave): Work =>
  async ({ id, card, recipient }) => {
    if (!mayPush && !(await isAllowed(team, 'push'))) return null
    const message = `Handoff: ${card.topic}${recipient ? ` (to ${recipient})` : ''}`
    const behind = await pushHandoff(team, id, message)
    if (behind) await addNotes(team, id, [behind])
    return {}
  }

const publishing =
  (team: Team, markdown: string): Work =>
  async ({ id, file, card }) => {
    const route = ifAllowed(team, 'publish', pageRouteOf(team))
    if (!route) return null
    const artifactUrl = await publish(team, route, { ...card, file, markdown })
    if (route.via === 'relay') await addNotes(team, id, ['The page is public for 7 days.'])
    return { artifactUrl }
  }

const notifying =
  (team: Team, { approvedNotice }: Leave): Work =>
  async ({ author, card, recipient, artifactUrl }) => {
    const route = ifAllowed(team, 'notify', noticeRouteOf(team))
    if (!route) return { notify: { state: 'skipped' }, noticeToApprove: null }
    const text = noticeText(author, card, artifactUrl)
    const outcome = await notify(team, route, {
      text,
      recipient,
      isApproved: text === approvedNotice,
    })
    return outcome === 'needs-approval'
      ? { notify: { state: 'skipped' }, noticeToApprove: text }
      : { isNoticeConfirmed: outcome === 'sent', noticeToApprove: null }
  }
