import type { Output, ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { Sent } from '../../../shared/models/team-sending'
import type { Context } from '../context'
import { absolutePath } from '../projects/given-paths'
import { listInTeams, teamAt } from './detail'
import { compose } from './send/compose'
import { allDeliveries, findDelivery, isUnsent } from './send/deliveries'
import { saveHandoff } from './send/save'
import { sentOf } from './send/sent'
import { troubleOf } from './trouble'
import type { Team } from './workspace/team'

const givenFolder = (context: Context, folder?: string): string | null =>
  folder ? absolutePath(context, folder) : null

/** Does something to a sent handoff, and answers with how that stands afterwards. */
export async function withSent(
  context: Context,
  input: { workspace: string; id: string },
  work: (team: Team, id: string) => Promise<void>,
): Promise<Sent> {
  const team = await teamAt(context, input)
  const { id } = findDelivery(team, input.id)
  await work(team, id)
  return sentOf(team, findDelivery(team, id))
}

export async function previewTeamHandoff(
  context: Context,
  input: ParsedInput<'team.preview'>,
): Promise<Output<'team.preview'>> {
  const team = await teamAt(context, input)
  const { topic, date, ...preview } = await compose(
    team,
    input.draft,
    givenFolder(context, input.folder),
  )
  return preview
}

export async function saveTeamHandoff(
  context: Context,
  input: ParsedInput<'team.save'>,
): Promise<Output<'team.save'>> {
  const team = await teamAt(context, input)
  try {
    return sentOf(team, await saveHandoff(team, input.draft, givenFolder(context, input.folder)))
  } catch (error) {
    if (error instanceof BatonError && error.code === 'bad-input') throw error
    const { message } = await troubleOf(team, 'The handoff was not saved', error)
    const code = error instanceof BatonError ? error.code : 'unwritable'
    throw new BatonError(code, `${message} The log is in ${context.places.logDir}`)
  }
}

export const listUnsent = (context: Context, input: ParsedInput<'team.unsent'>): Promise<Sent[]> =>
  listInTeams(context, input.workspace, (team) =>
    allDeliveries(team)
      .filter((delivery) => isUnsent(delivery) && !delivery.isDismissed)
      .map((delivery) => sentOf(team, delivery)),
  )
