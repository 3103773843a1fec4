import { formatCount } from '../../../shared/format/amount'
import { describeReply } from '../../../shared/format/team'
import { createLane } from '../../../shared/lane'
import type { InboxEntry } from '../../../shared/models/team-inbox'
import type { Service } from '../supervisor'
import type { Row, TrayAction } from './menu-model'
import { oneLine } from './plain-text'

export interface TeamState {
  /** The open handoffs for the user. */
  forMe: InboxEntry[]
  unsentCount: number
}

export const NO_TEAM: TeamState = { forMe: [], unsentCount: 0 }

const PAUSE_MS = 500
const ROW_COLUMNS = 70
const NAMED_IN_NOTIFICATION = 5
const OPEN_INBOX: TrayAction = { type: 'open', to: { view: 'inbox' } }

const describe = ({ topic, author }: InboxEntry): string => `${topic}, from ${author}`

/** Empty unless something waits, so someone with no team never sees a row. */
export function teamRows({ forMe, unsentCount }: TeamState): Row[] {
  const recent = forMe.filter(({ isOlder }) => !isOlder)
  const olderCount = forMe.length - recent.length
  const [first] = recent
  const lately =
    recent.length > 1 ? formatCount(recent.length, 'handoff') : first && describe(first)
  const older =
    olderCount > 0 && (lately ? `${olderCount} older` : formatCount(olderCount, 'older handoff'))
  const waiting = [lately && oneLine(lately, ROW_COLUMNS), older].filter(Boolean).join(', and ')
  const labels = [
    waiting && `For me: ${waiting}…`,
    unsentCount > 0 && `${formatCount(unsentCount, 'unsent handoff')}…`,
  ]
  return labels.flatMap((label) => (label ? { label, action: OPEN_INBOX } : []))
}

/** Reports the team's rows whenever they may have changed, and each new handoff and reply once. */
export function followTeam(
  service: Pick<Service, 'call' | 'subscribe'>,
  update: (team: TeamState) => void,
  announce: (title: string, text: string) => void,
): () => void {
  async function look(): Promise<void> {
    if ((await service.call('teams.list', {})).length === 0) {
      update(NO_TEAM)
      return
    }
    const [{ entries }, unsent] = await Promise.all([
      service.call('team.inbox', {}),
      service.call('team.unsent', {}),
    ])
    update({ forMe: entries, unsentCount: unsent.filter(({ state }) => state === 'unsent').length })
    const news = await service.call('team.takeNews', {})
    if (news.length > 0) {
      const title = news.length === 1 ? 'A handoff for you' : `${news.length} handoffs for you`
      announce(title, news.slice(0, NAMED_IN_NOTIFICATION).map(describe).join('; '))
    }
    const replies = (await service.call('team.takeReplies', {})).flatMap((entry) =>
      // Merely picking a handoff up is not worth an interruption.
      entry.replies.flatMap((reply) =>
        reply.status === 'done' || reply.note ? `${entry.topic} · ${describeReply(reply)}` : [],
      ),
    )
    if (replies.length > 0) {
      const title =
        replies.length === 1
          ? 'A reply to your handoff'
          : `${replies.length} replies to your handoffs`
      announce(title, replies.slice(0, NAMED_IN_NOTIFICATION).join('; '))
    }
  }

  // A service that fails has a row of its own.
  const refresh = createLane(look, 0, () => undefined, PAUSE_MS).request
  refresh()
  return service.subscribe((event) => {
    const isNews = event.type === 'changed' && event.subjects.includes('team')
    if (isNews || event.type === 'reset' || event.type === 'connection') refresh()
  })
}
