import path from 'node:path'
import type { Output, ParsedInput } from '../../../../shared/contract'
import { BatonError } from '../../../../shared/errors'
import type { TeamCard } from '../../../../shared/models/team'
import type { Inbox, InboxEntry } from '../../../../shared/models/team-inbox'
import type { Addressed } from '../../archive/record-kinds'
import type { Context } from '../../context'
import { handoffInFile } from '../../db/handoffs'
import { absolutePath } from '../../projects/given-paths'
import { bytesInMemory } from '../../system/byte-source'
import { writeNewFile } from '../../system/new-file'
import { teamAt } from '../detail'
import { planPickUp } from '../pick-up/plan'
import { renderPage } from '../services/pages'
import { tellStatuses } from '../sync'
import { joinedWorkspaces } from '../workspace/membership'
import type { Team } from '../workspace/team'
import { cardOf, readHandoffText } from './handoff-file'
import { entryOf, handoffFinder, inboxOrder, readInbox, takeUnannounced } from './list'
import { storedTriage, triageOf } from './records'
import { readReplies } from './sent-list'
import { openStatuses } from './status-files'
import { triage } from './triage'

interface Opened {
  team: Team
  handoff: Addressed
  text: string
  card: TeamCard
}

export async function openReceived(
  context: Context,
  input: { workspace: string; id: string },
): Promise<Opened> {
  const team = await teamAt(context, input)
  const handoff = handoffFinder(team)(input.id)
  const text = readHandoffText(team, handoff.file)
  const card = await cardOf(team, handoff.file, text)
  return { team, handoff, text, card: { ...card, author: handoff.author } }
}

export async function teamInbox(
  context: Context,
  input: ParsedInput<'team.inbox'>,
): Promise<Inbox> {
  const read = async (workspace: string): Promise<Inbox> =>
    readInbox(await teamAt(context, { workspace }), input)
  if (input.workspace) return read(input.workspace)
  // One broken workspace must not hide the handoffs of another.
  const inboxes = await Promise.all(
    joinedWorkspaces(context).map((workspace) =>
      read(workspace).catch((error: unknown): Inbox => {
        if (!(error instanceof BatonError)) throw error
        return { entries: [], warnings: [{ path: workspace, message: error.message }] }
      }),
    ),
  )
  return {
    entries: inboxes.flatMap(({ entries }) => entries).sort(inboxOrder),
    warnings: inboxes.flatMap(({ warnings }) => warnings),
  }
}

export async function takeTeamNews(context: Context): Promise<InboxEntry[]> {
  const { entries } = await teamInbox(context, { withDone: true })
  const news = await takeUnannounced(context.archive, entries, ({ id }) => id)
  return news.filter(({ status }) => status === 'pending')
}

export async function describeReceived(
  context: Context,
  input: ParsedInput<'team.received'>,
): Promise<Output<'team.received'>> {
  const { team, handoff, card } = await openReceived(context, input)
  const entry = { ...entryOf(team, handoff, triageOf(team, handoff.id)), topic: card.topic }
  const replies = readReplies(team, openStatuses(team.memory), handoff.id)
  return { entry, card, replies, handoffId: handoffInFile(context.mirror, entry.path)?.id ?? null }
}

export async function triageReceived(
  context: Context,
  input: ParsedInput<'team.triage'>,
): Promise<Output<'team.triage'>> {
  const team = await teamAt(context, input)
  const entries = await triage(team, input.changes)
  const problems = await tellStatuses(team, input.mayPush ? entries.map(({ id }) => id) : [])
  const isUntold = ({ id }: InboxEntry): boolean => storedTriage(team, id)?.isUntold === true
  return { entries: entries.map((entry) => ({ ...entry, isUntold: isUntold(entry) })), problems }
}

export async function planPickUpOfReceived(
  context: Context,
  input: ParsedInput<'team.planPickUp'>,
): Promise<Output<'team.planPickUp'>> {
  const { team, card } = await openReceived(context, input)
  return (await planPickUp(team, card, input.folder)).map(({ checkout }) => checkout)
}

export async function saveReceivedPage(
  context: Context,
  input: ParsedInput<'team.savePage'>,
): Promise<Output<'team.savePage'>> {
  const { team, handoff, text, card } = await openReceived(context, input)
  const name = `${path.basename(handoff.file, '.md')}.html`
  const target = path.join(absolutePath(context, input.folder), name)
  await writeNewFile(target, bytesInMemory(Buffer.from(await renderPage(team, card.topic, text))))
  return { paths: [target] }
}
