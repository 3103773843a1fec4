import { batchOf, describeReplies } from '../../../shared/format/team'
import type { InboxEntry, SentEntry } from '../../../shared/models/team-inbox'
import type { Sent } from '../../../shared/models/team-sending'
import type { Mark } from '../../domain/entries'
import type { InboxSelection } from '../../stores/team'
import { NO_REPLY_MARK, REPLY_MARKS, SENT_MARKS, TRIAGE_MARKS } from './marks'
import { isOpen } from './use-inbox'

export interface InboxRow {
  selection: InboxSelection
  group: 'Unsent' | 'Open' | 'Older' | 'Sent' | 'Done'
  mark: Mark
  title: string
  /** `YYYY-MM-DD`. */
  date: string | null
  facts: (string | null)[]
}

export const keyOf = (selection: InboxSelection): string =>
  selection.kind === 'batch' ? 'batch' : [selection.kind, selection.workspace, selection.id].join()

const BATCH_ROW: InboxRow = {
  selection: { kind: 'batch' },
  group: 'Open',
  mark: { shape: 'check', tone: 'dim' },
  title: 'Settle several at once',
  date: null,
  facts: ['Tick those that are done'],
}

export function inboxRows(
  entries: readonly InboxEntry[],
  unsent: readonly Sent[],
  sent: readonly SentEntry[],
): InboxRow[] {
  return [
    ...unsent.map(unsentRow),
    ...(batchOf(entries) ? [BATCH_ROW] : []),
    ...entries.filter(isOpen).map(entryRow),
    ...sent.map(sentRow),
    ...entries.filter((entry) => !isOpen(entry)).map(entryRow),
  ]
}

function entryRow(entry: InboxEntry): InboxRow {
  const { workspace, id, topic, author, date, status, note, isOlder, isUntold } = entry
  return {
    selection: { kind: 'received', workspace, id },
    group: isOpen(entry) ? (isOlder ? 'Older' : 'Open') : 'Done',
    mark: TRIAGE_MARKS[status],
    title: topic,
    date,
    facts: [TRIAGE_MARKS[status].word, `from ${author}`, note, isUntold ? 'not told' : null],
  }
}

const addressLabel = (recipients: readonly string[]): string =>
  recipients.length > 0 ? `To ${recipients.join(', ')}` : 'Unaddressed'

function sentRow(entry: SentEntry): InboxRow {
  const { workspace, id, topic, date, recipients, replies } = entry
  const [latest] = replies
  return {
    selection: { kind: 'sent', workspace, id },
    group: 'Sent',
    mark: latest ? REPLY_MARKS[latest.status] : NO_REPLY_MARK,
    title: topic,
    date,
    facts: [latest ? null : addressLabel(recipients), describeReplies(entry)],
  }
}

function unsentRow({ workspace, id, card, state, status }: Sent): InboxRow {
  return {
    selection: { kind: 'unsent', workspace, id },
    group: 'Unsent',
    mark: SENT_MARKS[state],
    title: card.topic,
    date: card.date,
    facts: [addressLabel(card.recipients), status],
  }
}

/** With nothing selected, the first handoff that needs the user, or else the last one sent. One that has just got through has no row. */
export function selectedRow(
  rows: InboxRow[],
  selection: InboxSelection | null,
): InboxRow | undefined {
  const found = rows.find((row) => selection && keyOf(row.selection) === keyOf(selection))
  if (found || selection?.kind === 'unsent') return found
  const firstIn = (group: InboxRow['group']): InboxRow | undefined =>
    rows.find((row) => row.group === group && row !== BATCH_ROW)
  return firstIn('Open') ?? firstIn('Unsent') ?? firstIn('Older') ?? firstIn('Sent')
}
