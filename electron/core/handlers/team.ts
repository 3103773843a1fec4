import { setConsent } from '../team/consents'
import {
  cloneSource,
  describeTeam,
  findTeam,
  leaveTeam,
  setTeamServers,
  teamAt,
} from '../team/detail'
import {
  describeReceived,
  planPickUpOfReceived,
  saveReceivedPage,
  takeTeamNews,
  teamInbox,
  triageReceived,
} from '../team/inbox/received'
import { listSent, takeReplies } from '../team/inbox/sent-list'
import { listUnsent, previewTeamHandoff, saveTeamHandoff, withSent } from '../team/outbox'
import { followUp } from '../team/send/afterwards'
import { deliver } from '../team/send/deliver'
import { dismiss, undoDismissal } from '../team/send/dismiss'
import { syncTeam } from '../team/sync'
import { joinTeam } from '../team/workspace/join'
import { summaryOf } from '../team/workspace/membership'
import type { SomeHandlers } from './handler'

export const handlers = {
  'team.find': findTeam,
  'team.get': async (context, input) => describeTeam(await teamAt(context, input)),
  'team.join': async (context, { source, userName }) =>
    summaryOf(context, await joinTeam(context, cloneSource(context, source), userName)),
  'team.leave': leaveTeam,
  async 'team.consent'(context, input) {
    const team = await teamAt(context, input)
    await setConsent(team, input.kind, input.destination)
    return describeTeam(team)
  },
  'team.setServers': setTeamServers,
  'team.sync': async (context, input) => syncTeam(await teamAt(context, input), input),

  'team.inbox': teamInbox,
  'team.takeNews': takeTeamNews,
  'team.takeReplies': takeReplies,
  'team.received': describeReceived,
  'team.triage': triageReceived,
  'team.planPickUp': planPickUpOfReceived,
  'team.pickUp': async (context, input) =>
    (await import('../resume/team-pick-up')).pickUpReceived(context, input),
  'team.savePage': saveReceivedPage,

  'team.preview': previewTeamHandoff,
  'team.save': saveTeamHandoff,
  'team.deliver': (context, input) =>
    withSent(context, input, async (team, id) => {
      await deliver(team, id, input)
      if (input.followsUp) await followUp(team, id, input.mayPush)
    }),
  'team.followUp': (context, input) =>
    withSent(context, input, (team, id) => followUp(team, id, input.mayPush)),
  'team.sent': (context, input) => withSent(context, input, () => Promise.resolve()),
  'team.listSent': listSent,
  'team.unsent': listUnsent,
  'team.dismiss': (context, input) => withSent(context, input, dismiss),
  'team.undoDismissal': (context, input) => withSent(context, input, undoDismissal),
} satisfies SomeHandlers
