import { hideSecrets } from '../secrets'
import type { KnownSecret } from '../secrets/known'
import { knownSecrets } from '../sources/known-secrets'
import type { Team } from './workspace/team'

/** They need not look like secrets, and may come from the environment. */
export const teamKeys = ({ keys }: Team): KnownSecret[] =>
  [keys.apiKey, keys.botToken].filter((key) => key !== null).map((value) => ({ value }))

/** For all that goes to the team or its servers. `folder` is where the work is, if elsewhere. */
export async function hideFromTeam<Value>(
  team: Team,
  value: Value,
  folder: string | null = null,
): Promise<Value> {
  const known = await Promise.all(
    [folder, team.root].map((project) => knownSecrets(team.context, { project })),
  )
  return hideSecrets(value, [...teamKeys(team), ...known.flat()])
}
