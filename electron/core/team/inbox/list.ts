import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import { formatDate } from '../../../../shared/format/time'
import type { Inbox, InboxEntry } from '../../../../shared/models/team-inbox'
import type { Archive } from '../../archive/open'
import {
  type Addressed,
  announcedHandoffs,
  graphInboxes,
  type Triage,
} from '../../archive/record-kinds'
import { asOneLine } from '../../dialects/team/escapes'
import { dateOfId } from '../../dialects/team/names'
import { describeNamesake } from '../workspace/identify'
import { membershipOf } from '../workspace/membership'
import { displayName } from '../workspace/people'
import { type Team, today } from '../workspace/team'
import { findAddressed } from './addressed'
import { handoffsOfMonth, headerOf } from './handoff-file'
import { allTriages, latestTriage, STATUS_ORDER } from './records'
import { openStatuses } from './status-files'

/** Open handoffs from before this are listed apart. */
const INBOX_DAYS = 14

const groupRank = ({ status, isOlder }: InboxEntry): number =>
  status === 'done' ? 2 : Number(isOlder)

export const inboxOrder = (a: InboxEntry, b: InboxEntry): number =>
  groupRank(a) - groupRank(b) ||
  STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) ||
  b.date.localeCompare(a.date)

/** What the index and the graph address to the user, from a day on. */
function allAddressed(team: Team, since: string): ReturnType<typeof findAddressed> {
  const { found, warnings } = findAddressed(team, since, today(team, INBOX_DAYS))
  const ids = new Set(found.map(({ id }) => id))
  const inGraph = graphInboxes.get(team.context.archive, team.root) ?? []
  const others = inGraph.filter(({ id, date }) => !ids.has(id) && date >= since)
  return { found: [...others, ...found], warnings }
}

export function readInbox(
  team: Team,
  { days, withDone }: { days?: number | undefined; withDone: boolean },
): Inbox {
  const { found, warnings } = allAddressed(team, days === undefined ? '' : today(team, days))
  const [stored, pushed] = [allTriages(team), openStatuses(team.memory)]
  const recentSince = today(team, INBOX_DAYS)
  const entries = found.flatMap((handoff) => {
    const { id, date } = handoff
    const own = stored.get(id) ?? null
    const isNewerElsewhere = pushed.latestMs(id) > (own?.changedMs ?? 0)
    const triage = latestTriage(team, own, isNewerElsewhere ? pushed.statuses(id) : [])
    // An old handoff that was done just now stays in sight, so that it can be reopened.
    const isLately = date >= recentSince || formatDate(triage.changedMs) >= recentSince
    const isListed = triage.status !== 'done' || (withDone && (isLately || days !== undefined))
    return isListed ? entryOf(team, handoff, triage, recentSince) : []
  })
  const { syncProblems } = membershipOf(team.context, team.root)
  const hasOwnFile = team.people.some(({ handle }) => handle === team.me.handle)
  const namesake = hasOwnFile ? null : describeNamesake(team.me)
  const problems = namesake === null ? syncProblems : [...syncProblems, namesake]
  return {
    entries: entries.sort(inboxOrder),
    warnings: [
      ...problems.map((message) => ({ path: team.memory, message })),
      ...warnings,
      ...pushed.warnings,
    ],
  }
}

export function entryOf(
  team: Team,
  { file, ...handoff }: Addressed,
  { status, readDate, note, isUntold }: Triage,
  recentSince: string = today(team, INBOX_DAYS),
): InboxEntry {
  const place = { workspace: team.root, path: path.join(team.memory, file) }
  const texts = { topic: asOneLine(handoff.topic), author: asOneLine(handoff.author) }
  const isOlder = handoff.date < recentSince
  return { ...handoff, ...place, ...texts, status, readDate, note, isOlder, isUntold }
}

/** Finds handoffs by an id or its start: in the inbox, or else any in the memory repository. */
export function handoffFinder(team: Team): (given: string) => Addressed {
  const { found } = allAddressed(team, '')
  return (given) => {
    const start = given.normalize('NFC')
    const month = /^\d{4}-\d\d/.exec(start)?.[0]
    const files = month ? handoffsOfMonth(team.memory, month) : new Map<string, string>()
    const inInbox = found.filter(({ id }) => id.startsWith(start)).map(({ id }) => id)
    const matches =
      inInbox.length > 0 ? inInbox : [...files.keys()].filter((id) => id.startsWith(start))
    const [id, other] = files.has(start) || matches.includes(start) ? [start] : matches
    if (!id)
      throw new BatonError('not-found', `No team handoff has an id that starts with ${given}.`)
    if (!other) return found.find((one) => one.id === id) ?? fromFile(team, id, files.get(id) ?? '')
    const message = `Several handoffs start with ${given}, such as ${id} and ${other}. Give more of the id.`
    throw new BatonError('ambiguous', message)
  }
}

function fromFile(team: Team, id: string, file: string): Addressed {
  const { topic, author } = headerOf(team, file)
  const name = displayName(team.people, author ?? 'unknown')
  return { id, file, date: dateOfId(id), topic: topic ?? id, author: name }
}

/** The items that no process has announced yet, which from now on count as announced. */
export async function takeUnannounced<Item extends { workspace: string }>(
  archive: Archive,
  items: readonly Item[],
  keyOf: (item: Item) => string,
  recordSuffix = '',
): Promise<Item[]> {
  function findNews(): Item[] {
    const told = announcedHandoffs.all(archive)
    return items.filter((item) => !told.get(item.workspace + recordSuffix)?.includes(keyOf(item)))
  }
  if (findNews().length === 0) return []
  return archive.write(() => {
    const news = findNews()
    for (const project of new Set(news.map(({ workspace }) => workspace))) {
      const keys = items.filter(({ workspace }) => workspace === project).map(keyOf)
      announcedHandoffs.put(archive, project + recordSuffix, keys, { project })
    }
    return news
  })
}
