// Nothing leaves the machine without a consent, and a consent holds for one destination. So neither
// a cloned egregore.json nor a later change to it can send a key or a handoff anywhere.
import { BatonError } from '../../../shared/errors'
import { type Consent, ConsentKind } from '../../../shared/models/team'
import { gitFoldersOf } from '../projects/repository'
import { findProgram } from '../system/programs'
import {
  type Gateway,
  gatewayOf,
  noticeRouteOf,
  type Obstacle,
  pageRouteOf,
} from './services/routes'
import { changeMembership, membershipOf } from './workspace/membership'
import { findOrigin } from './workspace/repositories'
import type { Team } from './workspace/team'

type Route = { destination: string } | Obstacle

interface Permission {
  title: string
  effect: string
  route: (team: Team) => Route | Promise<Route>
}

const PERMISSIONS: Record<ConsentKind, Permission> = {
  fetch: {
    title: 'Fetch in the background',
    effect: 'Pulls the memory repository every five minutes. Your uncommitted changes stay.',
    route: (team) => originRoute(team, team.memory, 'fetch'),
  },
  push: {
    title: 'Push handoffs and their status',
    effect:
      'Commits each handoff that you send, and the status and note that you give one you got. Pushes them with any other commits you have made in the memory repository.',
    route: (team) => originRoute(team, team.memory, 'push'),
  },
  graph: {
    title: "Use the team's graph",
    effect:
      "Sends your key, each handoff's topic, first line, people and branches, and your triage with its notes.",
    route: gatewayOf,
  },
  notify: {
    title: 'Notify through Telegram',
    effect:
      'Sends your name, the topic, 280 characters of the briefing and the link. A gateway also gets your key, and a bot its token.',
    route: noticeRouteOf,
  },
  publish: {
    title: 'Publish a page',
    effect:
      'Uploads the whole handoff, and each Markdown file in memory/ that it cites. A gateway also gets your key. On a relay, anyone with the link can read them.',
    route: pageRouteOf,
  },
  'pull-requests': {
    title: 'Look up pull requests',
    effect: 'Asks gh about each branch in Repo State, and adds the numbers to the pushed handoff.',
    route: (team) => {
      const { githubOrg } = team.config
      return withGh(team, { destination: `GitHub${githubOrg ? ` (${githubOrg})` : ''}` })
    },
  },
  'save-core': {
    title: 'Save the core repository',
    effect:
      'After each handoff, commits all changes there except .env files, pushes them on a branch and opens a pull request.',
    route: coreRoute,
  },
  'auto-merge': {
    title: 'Merge Markdown-only changes',
    effect: 'Merges that pull request without review, if it changes only .md files.',
    route: async (team) => withGh(team, await coreRoute(team)),
  },
}

async function originRoute(team: Team, folder: string, use: 'fetch' | 'push'): Promise<Route> {
  const destination = await findOrigin(folder, team.machine, use)
  return destination ? { destination } : { obstacle: `${folder} has no remote named origin.` }
}

async function coreRoute(team: Team): Promise<Route> {
  if (gitFoldersOf(team.root) === null) return { obstacle: 'This team has no core repository.' }
  const origin = await originRoute(team, team.root, 'push')
  if ('obstacle' in origin) return origin
  return { destination: `${origin.destination}, for ${team.config.core.base}` }
}

function withGh({ machine }: Team, route: Route): Route {
  const isInstalled = 'obstacle' in route || findProgram('gh', machine) !== null
  return isInstalled ? route : { obstacle: "GitHub's gh is not installed." }
}

const agreedTo = ({ context, root }: Team, kind: ConsentKind): string | undefined =>
  membershipOf(context, root).consents[kind]

async function consentOf(team: Team, kind: ConsentKind): Promise<Consent> {
  const { title, effect, route } = PERMISSIONS[kind]
  const { destination, obstacle } = { destination: null, obstacle: null, ...(await route(team)) }
  const agreed = agreedTo(team, kind)
  const state = agreed === undefined ? 'off' : agreed === destination ? 'on' : 'lapsed'
  return { kind, title, effect, state, destination, obstacle }
}

export const allConsents = (team: Team): Promise<Consent[]> =>
  Promise.all(ConsentKind.options.map((kind) => consentOf(team, kind)))

/** The consents that were given, and whose destination has changed since. */
export async function lapsedConsents(team: Team): Promise<Consent[]> {
  const given = ConsentKind.options.filter((kind) => agreedTo(team, kind) !== undefined)
  const consents = await Promise.all(given.map((kind) => consentOf(team, kind)))
  return consents.filter(({ state }) => state === 'lapsed')
}

export function describeLapse({ title, destination, obstacle }: Consent): string {
  const cause = obstacle ?? `It would now go to ${destination ?? ''}, which you have not allowed.`
  return `"${title}" is paused. ${cause}`
}

export async function isAllowed(team: Team, kind: ConsentKind): Promise<boolean> {
  return agreedTo(team, kind) !== undefined && (await consentOf(team, kind)).state === 'on'
}

/** The route itself, if the user has agreed to it. */
export function ifAllowed<Found extends { destination: string }>(
  team: Team,
  kind: ConsentKind,
  route: Found | Obstacle,
): Found | null {
  return 'destination' in route && route.destination === agreedTo(team, kind) ? route : null
}

export const allowedGraph = (team: Team): Gateway | null =>
  ifAllowed(team, 'graph', gatewayOf(team))

/** `shown` is the destination that the user saw. Null withdraws the consent. */
export async function setConsent(
  team: Team,
  kind: ConsentKind,
  shown: string | null,
): Promise<void> {
  const { destination, obstacle } = await consentOf(team, kind)
  if (shown !== null && shown !== destination) {
    const changed = `It would now go to ${destination ?? ''}, not to ${shown}.`
    throw new BatonError('refused', `Cannot allow ${kind}. ${obstacle ?? changed}`)
  }
  await changeMembership(team.context, team.root, ({ consents }) => ({
    consents: { ...consents, [kind]: shown ?? undefined },
  }))
}
