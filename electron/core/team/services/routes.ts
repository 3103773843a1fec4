// Where each kind of request would go. Whether it may is for `consents.ts` to say.
import { membershipOf } from '../workspace/membership'
import type { Team } from '../workspace/team'
import { serverUrl } from './http'

export interface Obstacle {
  obstacle: string
}

interface Server {
  url: string
  /** As the user is shown it. */
  destination: string
}

export type Gateway = Server & { via: 'gateway'; key: string }
export type NoticeRoute =
  | Gateway
  | (Server & { via: 'bot'; token: string; chatId: string })
  | (Server & { via: 'relay'; chatId: string })
export type PageRoute = Gateway | (Server & { via: 'relay' })

const notSecure = (name: string): Obstacle => ({
  obstacle: `${name} must be a plain https address.`,
})

export function gatewayOf({ config, keys }: Team): Gateway | Obstacle {
  if (config.mode === 'local') return { obstacle: 'This workspace is in local mode.' }
  if (config.apiUrl === null) return { obstacle: 'egregore.json has no api_url.' }
  const url = serverUrl(config.apiUrl)
  if (url === null) return notSecure("The gateway's address")
  if (keys.apiKey === null) {
    return { obstacle: "EGREGORE_API_KEY is in neither the environment nor the workspace's .env." }
  }
  return { via: 'gateway', url, destination: url, key: keys.apiKey }
}

/** The gateway, else the team's own bot, else the relay. */
export function noticeRouteOf(team: Team): NoticeRoute | Obstacle {
  const gateway = gatewayOf(team)
  const { chatId, mode } = team.config
  if ('via' in gateway || (chatId === null && mode === 'connected')) return gateway
  if (chatId === null) return { obstacle: 'egregore.json has no telegram_chat_id.' }

  const { botApiUrl, relayUrl } = membershipOf(team.context, team.root).servers
  const through = (url: string): Server & { chatId: string } => ({
    url,
    chatId,
    destination: `Telegram chat ${chatId}, through ${url}`,
  })
  const token = team.keys.botToken
  if (botApiUrl && token) return { via: 'bot', token, ...through(botApiUrl) }
  const relay = team.machine.env['EGREGORE_NOTIFY_RELAY_URL'] || relayUrl
  if (!relay) return { obstacle: 'Set a relay, or a Bot API address and TELEGRAM_BOT_TOKEN.' }
  const url = serverUrl(relay)
  return url === null ? notSecure('The relay') : { via: 'relay', ...through(url) }
}

export function pageRouteOf(team: Team): PageRoute | Obstacle {
  const { allowsPublishing, allowsPublicRelay, mode } = team.config
  if (!allowsPublishing) return { obstacle: 'egregore.json turns publishing off.' }
  if (mode === 'connected') return gatewayOf(team)
  if (!allowsPublicRelay) {
    return { obstacle: 'The public relay needs features.public_relay: true in egregore.json.' }
  }
  const { relayUrl } = membershipOf(team.context, team.root).servers
  if (relayUrl === null) return { obstacle: 'No relay is set.' }
  return { via: 'relay', url: relayUrl, destination: `${relayUrl} (public, for 7 days)` }
}
