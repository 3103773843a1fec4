import { firstCharacters } from '../../../../shared/format/team'
import type { TeamCard } from '../../../../shared/models/team'
import type { JsonObject } from '../../system/json'
import type { Team } from '../workspace/team'
import { post, ServiceError } from './http'
import type { Gateway, NoticeRoute } from './routes'

export interface Notice {
  text: string
  recipient: string | null
  /** The user has read this very text, and agreed to it. */
  isApproved: boolean
}

/** `unknown`: it went to the group in the recipient's place, or the server did not confirm it. */
export type NoticeOutcome = 'sent' | 'unknown' | 'needs-approval'

const LIMIT_MS = 10_000
const QUOTED = { lines: 3, characters: 280 }

/** The first lines of a briefing that are not blank, joined and cut. */
export function leadOf(briefing: string, most: { lines: number; characters: number }): string {
  const lines = briefing
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
  return firstCharacters(lines.slice(0, most.lines).join(' '), most.characters)
}

/** Plain text, with no parse mode. The limits on its parts keep it far below Telegram's 4,096. */
export function noticeText(
  author: string,
  { topic, briefing }: Pick<TeamCard, 'topic' | 'briefing'>,
  url: string | null,
): string {
  const lead = leadOf(briefing, QUOTED)
  const parts = [`Handoff from ${author}: ${topic}`, lead && `"${lead}"`, url && `View: ${url}`]
  return parts.filter(Boolean).join('\n\n')
}

export async function notify(
  team: Team,
  route: NoticeRoute,
  notice: Notice,
): Promise<NoticeOutcome> {
  const { text, recipient } = notice
  const limits = { limitMs: LIMIT_MS, signal: team.context.signal }
  switch (route.via) {
    case 'gateway':
      return throughGateway(team, route, notice)
    case 'bot': {
      const body = { chat_id: route.chatId, text: recipient ? `@${recipient}: ${text}` : text }
      await post({ url: `${route.url}/bot${route.token}/sendMessage`, body, ...limits })
      return recipient ? 'unknown' : 'sent'
    }
    case 'relay': {
      const { groupLink, slug, orgName } = team.config
      const body = {
        chat_id: route.chatId,
        group_link: groupLink ?? '',
        message: text,
        slug: slug ?? '',
        org_name: orgName ?? '',
      }
      const { status } = await post({ url: `${route.url}/api/notify/relay`, body, ...limits })
      return status === 'sent' && !recipient ? 'sent' : 'unknown'
    }
  }
}

async function throughGateway(
  { context: { signal } }: Team,
  { url, key }: Gateway,
  { text, recipient, isApproved }: Notice,
): Promise<NoticeOutcome> {
  const call = (name: string, body: JsonObject): Promise<JsonObject> =>
    post({ url: `${url}/api/notify/${name}`, key, body, limitMs: LIMIT_MS, signal })
  const kind = recipient ? 'send' : 'group'
  const message = { message: text, ...(recipient && { to: recipient }) }

  // Newer gateways plan a notice, and send it once the user has approved the text.
  const plan = await call('plan', { kind, ...message }).catch((error: unknown) => {
    if (error instanceof ServiceError && [404, 405].includes(error.status ?? 0)) return null
    throw error
  })
  if (plan && !isApproved) return 'needs-approval'
  const channels: unknown[] = Array.isArray(plan?.['channels']) ? plan['channels'] : []
  const planned = plan && {
    plan_token: plan['plan_token'],
    ...(recipient ? { channel: channels[0] } : { channels }),
  }
  const { status } = await call(kind, { ...message, ...planned })
  return status === 'sent' ? 'sent' : 'unknown'
}
