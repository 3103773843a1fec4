import path from 'node:path'
import type { ParsedInput } from '../../../shared/contract'
import { BatonError } from '../../../shared/errors'
import type { TeamCard } from '../../../shared/models/team'
import type { Inbox, InboxEntry } from '../../../shared/models/team-inbox'
import type { Context } from '../context'
import { handoffInFile } from '../db/handoffs'
import { bytesInMemory } from '../system/byte-source'
import { writeNewFile } from '../system/new-file'
import type { Addressed } from '../team/inbox/addressed'
import { cardOf, readHandoffText } from '../team/inbox/handoff-file'
import { entryOf, handoffFinder, INBOX_DAYS, inboxOrder, readInbox } from '../team/inbox/list'
import { announced, triageOf } from '../team/inbox/records'
import { triage } from '../team/inbox/triage'
import { checkOut } from '../team/pick-up/checkout'
import { planPickUp } from '../team/pick-up/plan'
import { renderPage } from '../team/services/pages'
import { syncStatuses } from '../team/sync'
import { joinedWorkspaces } from '../team/workspace/membership'
import type { Team } from '../team/workspace/team'
import type { SomeHandlers } from './handler'
import { absolutePath } from './paths'
import { teamAt } from './team-at'

interface Opened {
  team: Team
  handoff: Addressed
  text: string
  card: TeamCard
}

async function open(context: Context, input: { workspace: string; id: string }): Promise<Opened> {
  const team = await teamAt(context, input)
  const handoff = handoffFinder(team)(input.id)
  const text = readHandoffText(team, handoff.file)
  const card = await cardOf(team, handoff.file, text)
  return { team, handoff, text, card: { ...card, author: handoff.author } }
}

async function inboxOf(context: Context, input: ParsedInput<'team.inbox'>): Promise<Inbox> {
  const read = async (workspace: string): Promise<Inbox> =>
    readInbox(await teamAt(context, { workspace }), input.days, input.withDone)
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

async function takeNews(context: Context): Promise<InboxEntry[]> {
  const { archive } = context
  const { entries } = await inboxOf(context, { days: INBOX_DAYS, withDone: true })
  const newsIn = (): InboxEntry[] => {
    const told = announced.all(archive)
    return entries.filter(({ workspace, id }) => !told.get(workspace)?.includes(id))
  }
  if (newsIn().length === 0) return []
  return archive.write(() => {
    const news = newsIn()
    for (const project of new Set(news.map(({ workspace }) => workspace))) {
      const ids = entries.filter(({ workspace }) => workspace === project).map(({ id }) => id)
      announced.put(archive, project, ids, { project })
    }
    return news.filter(({ status }) => status === 'pending')
  })
}

export const handlers = {
  'team.inbox': inboxOf,
  'team.takeNews': takeNews,

  async 'team.received'(context, input) {
    const { team, handoff, card } = await open(context, input)
    const entry = { ...entryOf(team, handoff, triageOf(team, handoff.id)), topic: card.topic }
    return { entry, card, handoffId: handoffInFile(context.mirror, entry.path)?.id ?? null }
  },

  async 'team.triage'(context, input) {
    const team = await teamAt(context, input)
    const entries = await triage(team, input.changes)
    return { entries, problems: await syncStatuses(team, false) }
  },

  async 'team.planPickUp'(context, input) {
    const { team, card } = await open(context, input)
    return planPickUp(team, card.repos, input.folder)
  },

  async 'team.pickUp'(context, input) {
    const { team, handoff, card } = await open(context, input)
    const checkouts = []
    for (const planned of await planPickUp(team, card.repos, input.folder)) {
      checkouts.push(await checkOut(team, planned))
    }
    context.changed('projects', 'commits')
    if (triageOf(team, handoff.id).status === 'pending') {
      await triage(team, [{ id: handoff.id, status: 'read' }])
    }
    const { checkAndResume } = await import('./team-resume')
    const file = path.join(team.memory, handoff.file)
    const [start] = await Promise.all([
      checkAndResume(team, { file, card, checkouts, folder: input.folder }),
      syncStatuses(team, false),
    ])
    return { checkouts, ...start }
  },

  async 'team.savePage'(context, input) {
    const { team, handoff, text, card } = await open(context, input)
    const name = `${path.basename(handoff.file, '.md')}.html`
    const target = path.join(absolutePath(context, input.folder), name)
    await writeNewFile(target, bytesInMemory(Buffer.from(await renderPage(team, card.topic, text))))
    return { paths: [target] }
  },
} satisfies SomeHandlers
