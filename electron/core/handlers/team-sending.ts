import { BatonError } from '../../../shared/errors'
import type { Sent } from '../../../shared/models/team-sending'
import type { Context } from '../context'
import { followUp } from '../team/send/afterwards'
import { compose } from '../team/send/compose'
import { deliver } from '../team/send/deliver'
import { allDeliveries, changeDelivery, findDelivery, isUnsent } from '../team/send/deliveries'
import { saveHandoff } from '../team/send/save'
import { sentOf } from '../team/send/sent'
import { troubleOf } from '../team/trouble'
import { joinedWorkspaces } from '../team/workspace/membership'
import type { Team } from '../team/workspace/team'
import type { SomeHandlers } from './handler'
import { absolutePath } from './paths'
import { teamAt } from './team-at'

const folderOf = (context: Context, { folder }: { folder?: string | undefined }): string | null =>
  folder ? absolutePath(context, folder) : null

/** Does something to a sent handoff, and answers with how that stands afterwards. */
async function withSent(
  context: Context,
  input: { workspace: string; id: string },
  work: (team: Team, id: string) => Promise<void>,
): Promise<Sent> {
  const team = await teamAt(context, input)
  const { id } = findDelivery(team, input.id)
  await work(team, id)
  return sentOf(team, findDelivery(team, id))
}

async function unsentIn(context: Context, workspace: string): Promise<Sent[]> {
  const team = await teamAt(context, { workspace })
  const unsent = allDeliveries(team).filter((one) => isUnsent(one) && !one.isDismissed)
  return unsent.map((delivery) => sentOf(team, delivery))
}

export const handlers = {
  async 'team.preview'(context, input) {
    const team = await teamAt(context, input)
    const { topic, date, ...preview } = await compose(team, input.draft, folderOf(context, input))
    return preview
  },

  async 'team.save'(context, input) {
    const team = await teamAt(context, input)
    try {
      return sentOf(team, await saveHandoff(team, input.draft, folderOf(context, input)))
    } catch (error) {
      if (error instanceof BatonError && error.code === 'bad-input') throw error
      const { message } = await troubleOf(team, 'The handoff was not saved', error)
      const code = error instanceof BatonError ? error.code : 'unwritable'
      throw new BatonError(code, `${message} The log is in ${context.places.logDir}`)
    }
  },

  'team.deliver': (context, input) =>
    withSent(context, input, async (team, id) => {
      await deliver(team, id, input)
      if (input.followsUp) await followUp(team, id, input.mayPush)
    }),

  'team.followUp': (context, input) =>
    withSent(context, input, (team, id) => followUp(team, id, input.mayPush)),

  'team.sent': (context, input) => withSent(context, input, () => Promise.resolve()),

  async 'team.unsent'(context, { workspace }) {
    if (workspace) return unsentIn(context, workspace)
    // The inbox says why a workspace cannot be opened.
    const all = await Promise.allSettled(
      joinedWorkspaces(context).map((one) => unsentIn(context, one)),
    )
    return all.flatMap((one) => (one.status === 'fulfilled' ? one.value : []))
  },

  async 'team.dismiss'(context, input) {
    await withSent(context, input, (team, id) => changeDelivery(team, id, { isDismissed: true }))
    return null
  },
} satisfies SomeHandlers
