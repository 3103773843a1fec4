import path from 'node:path'
import { BatonError } from '../../../../shared/errors'
import type { Inbox, InboxEntry } from '../../../../shared/models/team-inbox'
import { type Addressed, graphInboxes, type Triage } from '../../archive/record-kinds'
import { asOneLine } from '../../dialects/team/escapes'
import { dateOfId } from '../../dialects/team/names'
import { membershipOf } from '../workspace/membership'
import { displayName } from '../workspace/people'
import { type Team, today } from '../workspace/team'
import { findAddressed } from './addressed'
import { handoffsOfMonth, headerOf } from './handoff-file'
import { allTriages, STATUS_ORDER, UNTOUCHED } from './records'

export const INBOX_DAYS = 14

export const inboxOrder = (a: InboxEntry, b: InboxEntry): number =>
  STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) || b.date.localeCompare(a.date)

/** What the index and the graph address to the user. */
function allAddressed(team: Team, days: number): ReturnType<typeof findAddressed> {
  const since = today(team, days)
  const { found, warnings } = findAddressed(team, since)
  const ids = new Set(found.map(({ id }) => id))
  const inGraph = graphInboxes.get(team.context.archive, team.root) ?? []
  const others = inGraph.filter(({ id, date }) => !ids.has(id) && date >= since)
  return { found: [...others, ...found], warnings }
}

export function readInbox(team: Team, days: number, withDone: boolean): Inbox {
  const { found, warnings } = allAddressed(team, days)
  const triages = allTriages(team)
  const entries = found
    .map((handoff) => entryOf(team, handoff, triages.get(handoff.id) ?? UNTOUCHED))
    .filter(({ status }) => withDone || status !== 'done')
  const { syncProblems } = membershipOf(team.context, team.root)
  return {
    entries: entries.sort(inboxOrder),
    warnings: [...syncProblems.map((message) => ({ path: team.memory, message })), ...warnings],
  }
}

export function entryOf(team: Team, { file, ...handoff }: Addressed, triage: Triage): InboxEntry {
  const { status, readDate, note } = triage
  const place = { workspace: team.root, path: path.join(team.memory, file) }
  const texts = { topic: asOneLine(handoff.topic), author: asOneLine(handoff.author) }
  return { ...handoff, ...place, ...texts, status, readDate, note }
}

/** Finds handoffs by an id or its start: in the inbox, or else any in the memory repository. */
export function handoffFinder(team: Team): (given: string) => Addressed {
  const { found } = allAddressed(team, INBOX_DAYS)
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
