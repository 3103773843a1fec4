import type { Output, ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { TeamDetail } from '../../../shared/models/team'
import { isoOrNull } from '../../../shared/time'
import { graphInboxes } from '../archive/record-kinds'
import type { Context } from '../context'
import { absolutePath } from '../projects/given-paths'
import { realPathOrNull } from '../system/canonical-path'
import { statOrNull } from '../system/files'
import { allConsents } from './consents'
import { serverUrl } from './services/http'
import { findWorkspace } from './workspace/find'
import { describeNamesake } from './workspace/identify'
import { isUnannounced } from './workspace/join'
import {
  changeMembership,
  joinedWorkspaces,
  membershipOf,
  noticeWorkspace,
  summaryOf,
} from './workspace/membership'
import { openTeam, type Team } from './workspace/team'

export async function describeTeam(team: Team): Promise<TeamDetail> {
  const { servers, fetchedMs } = membershipOf(team.context, team.root)
  return {
    ...summaryOf(team.context, team.root),
    mode: team.config.mode,
    me: { handle: team.me.handle, name: team.me.name, emails: team.me.emails },
    people: team.people,
    consents: await allConsents(team),
    servers,
    fetchedAt: isoOrNull(fetchedMs),
    isUnannounced: await isUnannounced(team),
    namesakeNote: describeNamesake(team.me),
  }
}

/** A folder is made absolute. Anything else is left for git to make sense of. */
export function cloneSource(context: Context, typed: string): string {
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

export async function findTeam(
  context: Context,
  { folder }: ParsedInput<'team.find'>,
): Promise<Output<'team.find'>> {
  const root = findWorkspace(context, absolutePath(context, folder))
  await noticeWorkspace(context, root)
  return summaryOf(context, root)
}

export async function leaveTeam(context: Context, input: ParsedInput<'team.leave'>): Promise<void> {
  const root = workspaceRoot(context, input)
  await context.archive.write(() => graphInboxes.remove(context.archive, root))
  await changeMembership(context, root, () => ({ hasLeft: true, consents: {}, syncProblems: [] }))
}

export async function setTeamServers(
  context: Context,
  input: ParsedInput<'team.setServers'>,
): Promise<Output<'team.setServers'>> {
  const team = await teamAt(context, input)
  await changeMembership(context, team.root, ({ servers }) => {
    const { relayUrl = servers.relayUrl, botApiUrl = servers.botApiUrl } = input.servers
    return { servers: { relayUrl: checkedServer(relayUrl), botApiUrl: checkedServer(botApiUrl) } }
  })
  return describeTeam(team)
}

interface OfTeam {
  workspace: string
}

/** One workspace has one name, however it was reached, since its consents are kept under that. */
function workspaceRoot(context: Context, { workspace }: OfTeam): string {
  const folder = absolutePath(context, workspace)
  return realPathOrNull(folder) ?? folder
}

export const teamAt = (context: Context, input: OfTeam): Promise<Team> =>
  openTeam(context, workspaceRoot(context, input))

/** Of one team, or else of all that can be opened. The inbox says why another cannot. */
export async function listInTeams<Item>(
  context: Context,
  only: string | undefined,
  list: (team: Team) => Item[],
): Promise<Item[]> {
  const read = async (workspace: string): Promise<Item[]> =>
    list(await teamAt(context, { workspace }))
  if (only) return read(only)
  const all = await Promise.allSettled(joinedWorkspaces(context).map(read))
  return all.flatMap((one) => (one.status === 'fulfilled' ? one.value : []))
}
