// What the user sent is read from the memory's files, so it includes what other machines sent.
import type { ParsedInput } from '../../../../shared/contract'
import { unlessItFails } from '../../../../shared/errors'
import { groupBy } from '../../../../shared/group-by'
import type { Reply, SentEntry } from '../../../../shared/models/team-inbox'
import type { Context } from '../../context'
import { asOneLine } from '../../dialects/team/escapes'
import { dateOfId, idOf } from '../../dialects/team/names'
import { listInTeams } from '../detail'
import { unpushedIds } from '../send/deliveries'
import { handoffFilesIn } from '../workspace/memory-files'
import { displayName, isMe } from '../workspace/people'
import type { Team } from '../workspace/team'
import { headerOf } from './handoff-file'
import { takeUnannounced } from './list'
import { openStatuses, type StatusReader } from './status-files'

const ANNOUNCED_HANDOFFS = 50

/** The last word of each teammate on a handoff. */
export function readReplies(team: Team, reader: StatusReader, id: string): Reply[] {
  const latest = reader
    .statuses(id)
    .filter(({ by }, at, all) => all.findIndex((other) => other.by === by) === at)
    .filter(({ by }) => by !== team.me.handle)
  return latest.map(({ by, status, note, atMs }) => ({
    from: asOneLine(team.people.find(({ handle }) => handle === by)?.name ?? by),
    status,
    note: note && asOneLine(note),
    at: new Date(atMs).toISOString(),
  }))
}

const lastNewsMs = ({ date, replies }: SentEntry): number => Date.parse(replies[0]?.at ?? date)

function sentIn(team: Team, limit: number): SentEntry[] {
  const { memory, me, people } = team
  const [reader, unpushed] = [openStatuses(memory), unpushedIds(team)]
  const candidates = handoffFilesIn(memory)
    .filter((file) => file.normalize('NFC').includes(`-${me.author}-`))
    .map((file) => ({ file, id: idOf(file)?.normalize('NFC') ?? '' }))
    .filter(({ id }) => id.startsWith(`${dateOfId(id)}-${me.author}-`) && !unpushed.has(id))
    .map((one) => ({ ...one, newsMs: reader.latestMs(one.id) || Date.parse(dateOfId(one.id)) }))
    .sort((a, b) => b.newsMs - a.newsMs || b.id.localeCompare(a.id))

  const entries: SentEntry[] = []
  for (const { file, id } of candidates) {
    if (entries.length === limit) break
    // Mirroring the team reports a file that cannot be read.
    const header = unlessItFails(() => headerOf(team, file))
    // The files of `ana-berg` start like those of `ana`.
    if (!header || (header.author !== null && !isMe(me, header.author))) continue
    entries.push({
      id,
      workspace: team.root,
      topic: asOneLine(header.topic ?? id),
      date: dateOfId(id),
      recipients: header.recipients.map((name) => displayName(people, name)),
      replies: readReplies(team, reader, id),
    })
  }
  return entries
}

export async function listSent(
  context: Context,
  { workspace, limit }: ParsedInput<'team.listSent'>,
): Promise<SentEntry[]> {
  const entries = await listInTeams(context, workspace, (team) => sentIn(team, limit))
  return workspace ? entries : entries.sort((a, b) => lastNewsMs(b) - lastNewsMs(a)).slice(0, limit)
}

export async function takeReplies(context: Context): Promise<SentEntry[]> {
  const entries = await listSent(context, { limit: ANNOUNCED_HANDOFFS })
  const all = entries.flatMap((entry) =>
    entry.replies.map((reply) => ({ workspace: entry.workspace, entry, reply })),
  )
  const news = await takeUnannounced(
    context.archive,
    all,
    ({ entry, reply }) => `${entry.id} ${reply.at} ${reply.from}`,
    '\nreplies',
  )
  return [...groupBy(news, ({ entry }) => entry)].map(([entry, own]) => ({
    ...entry,
    replies: own.map(({ reply }) => reply),
  }))
}
