import path from 'node:path'
import type { SendResult, Sent } from '../../../../shared/models/team-sending'
import type { Delivery } from '../../archive/record-kinds'
import { idOf, slugOfId } from '../../dialects/team/names'
import { isLocked, type Team } from '../workspace/team'
import { isUnsent, keptFile, STEP_NAMES } from './deliveries'

const INTERRUPTED = { message: 'Baton stopped before it had finished sending.', lines: [] }
const REFLECTION = 'Nothing is captured from today yet. Worth a reflection, with /reflect?'

/** A delivery as people and scripts see it. */
export function sentOf(team: Team, delivery: Delivery): Sent {
  const { id, card, notes, noticeToApprove, afterwards, artifactCount } = delivery
  const result = resultOf(team, delivery)
  const steps = STEP_NAMES.map((name) => delivery[name])
  const isWaiting = steps.some(({ state }) => state === 'waiting')
  const isSending = isWaiting && (isFresh(team, delivery) || isLocked(team, 'sending'))
  const settled = isUnsent(delivery) ? 'unsent' : 'sent'
  return {
    id,
    workspace: team.root,
    result,
    card,
    status: statusOf(result),
    state: delivery.isWithdrawn ? 'dismissed' : isSending ? 'sending' : settled,
    warnings: [
      ...steps.flatMap((step) => (step.state === 'failed' ? step.trouble : [])),
      ...(isWaiting && !isSending ? [INTERRUPTED] : []),
    ],
    notes,
    noticeToApprove,
    afterwards: afterwards ?? [],
    suggestion: artifactCount === 0 && result.graphStatus === 'ok' ? REFLECTION : null,
    viewCommand: `/view handoff ${slugOfId(result.sessionId, delivery.author)}`,
    logPath: team.context.places.logDir,
  }
}

/** Between saving and delivering there is a moment in which nobody holds the lock. */
const HANDOVER_MS = 5000
const isFresh = ({ context }: Team, { savedMs }: Delivery): boolean =>
  Math.abs(context.clock() - savedMs) < HANDOVER_MS

function resultOf({ config, memory }: Team, delivery: Delivery): SendResult {
  const { file, card, graph, push, notify, isNoticeConfirmed } = delivery
  const { resolved, artifactUrl, recipient, author, subgraph } = delivery
  const noticeDone = isNoticeConfirmed ? 'sent' : 'unknown'
  return {
    mode: config.mode,
    file,
    absFile: path.join(memory, keptFile(delivery)),
    sessionId: idOf(file) ?? file,
    resolved,
    graphStatus: graph.state === 'done' ? 'ok' : graph.state === 'failed' ? 'offline' : 'skipped',
    memoryStatus:
      push.state === 'done' ? 'ok' : push.state === 'failed' ? 'failed' : 'skipped (--no-push)',
    notifyStatus:
      notify.state === 'done' ? noticeDone : notify.state === 'failed' ? 'failed' : 'skipped',
    artifactUrl,
    recipient,
    topic: card.topic,
    author,
    subgraph,
    artifacts: card.artifacts,
  }
}

function statusOf(result: SendResult): string {
  const name = result.recipient?.toLowerCase()
  return [
    'saved',
    result.graphStatus === 'ok' && 'graphed',
    result.memoryStatus === 'ok' && 'pushed',
    result.notifyStatus === 'sent' && `${name ?? 'group'} notified`,
    result.notifyStatus === 'unknown' && `${name ? `${name} ` : ''}relayed to group`,
    result.artifactUrl !== null && 'published',
  ]
    .filter(Boolean)
    .join(' · ')
}
