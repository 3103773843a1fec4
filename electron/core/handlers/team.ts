import { BatonError } from '../../../shared/errors'
import type { TeamDetail } from '../../../shared/models/team'
import { isoOrNull } from '../../../shared/time'
import type { Context } from '../context'
import { statOrNull } from '../system/files'
import { allConsents, setConsent } from '../team/consents'
import { graphInboxes } from '../team/inbox/records'
import { serverUrl } from '../team/services/http'
import { syncTeam } from '../team/sync'
import { findWorkspace } from '../team/workspace/find'
import { isUnannounced, joinTeam } from '../team/workspace/join'
import {
  changeMembership,
  membershipOf,
  noticeWorkspace,
  summaryOf,
} from '../team/workspace/membership'
import type { Team } from '../team/workspace/team'
import type { SomeHandlers } from './handler'
import { absolutePath } from './paths'
import { rootOf, teamAt } from './team-at'
import { handlers as receiving } from './team-receiving'
import { handlers as sending } from './team-sending'

async function detailOf(team: Team): Promise<TeamDetail> {
  const { servers, fetchedMs } = membershipOf(team.context, team.root)
  return {
    ...summaryOf(team.context, team.root),
    mode: team.config.mode,
    me: { handle: team.me.handle, name: team.me.name },
    people: team.people,
    consents: await allConsents(team),
    servers,
    fetchedAt: isoOrNull(fetchedMs),
    isUnannounced: await isUnannounced(team),
  }
}

/** A folder is made absolute. Anything else is left for git to make sense of. */
function sourceOf(context: Context, typed: string): string {
  const folder = absolutePath(context, typed.trim())
  return statOrNull(folder) || !typed.includes(':') ? folder : typed.trim()
}

function checkedServer(typed: string | null): string | null {
  const url = typed === null ? null : serverUrl(typed)
  if (typed === null || url !== null) return url
  throw new BatonError(
    'bad-input',
    'A server needs a plain https address, such as https://example.com.',
  )
}

export const handlers = {
  ...receiving,
  ...sending,

  async 'team.find'(context, { folder }) {
    const root = findWorkspace(context, absolutePath(context, folder))
    await noticeWorkspace(context, root)
    return summaryOf(context, root)
  },

  'team.get': async (context, input) => detailOf(await teamAt(context, input)),

  'team.join': async (context, { source, userName }) =>
    summaryOf(context, await joinTeam(context, sourceOf(context, source), userName)),

  async 'team.leave'(context, input) {
    const root = rootOf(context, input)
    await context.archive.write(() => graphInboxes.remove(context.archive, root))
    await changeMembership(context, root, () => ({ hasLeft: true, consents: {}, syncProblems: [] }))
    return null
  },

  async 'team.consent'(context, input) {
    const team = await teamAt(context, input)
    await setConsent(team, input.kind, input.destination)
    return detailOf(team)
  },

  async 'team.setServers'(context, input) {
    const team = await teamAt(context, input)
    await changeMembership(context, team.root, ({ servers }) => {
      const { relayUrl = servers.relayUrl, botApiUrl = servers.botApiUrl } = input.servers
      return { servers: { relayUrl: checkedServer(relayUrl), botApiUrl: checkedServer(botApiUrl) } }
    })
    return detailOf(team)
  },

  'team.sync': async (context, input) => syncTeam(await teamAt(context, input), input),
} satisfies SomeHandlers
