import { batchOf } from '../../../shared/format/team'
import type { InboxEntry } from '../../../shared/models/team-inbox'
import type { Sent } from '../../../shared/models/team-sending'
import type { Mark } from '../../domain/entries'
import type { InboxSelection } from '../../stores/team'
import { SENT_MARKS, TRIAGE_MARKS } from './marks'
import { isOpen } from './use-inbox'

export interface InboxRow {
  selection: InboxSelection
  group: 'Unsent' | 'Open' | 'Done'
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

export function inboxRows(entries: readonly InboxEntry[], unsent: readonly Sent[]): InboxRow[] {
  return [
    ...unsent.map(unsentRow),
    ...(batchOf(entries) ? [BATCH_ROW] : []),
    ...entries.map(entryRow),
  ]
}

function entryRow(entry: InboxEntry): InboxRow {
  const { workspace, id, topic, author, date, status, note } = entry
  return {
    selection: { kind: 'received', workspace, id },
    group: isOpen(entry) ? 'Open' : 'Done',
    mark: TRIAGE_MARKS[status],
    title: topic,
    date,
    facts: [TRIAGE_MARKS[status].word, `from ${author}`, note],
  }
}

function unsentRow({ workspace, id, card, state, status }: Sent): InboxRow {
  return {
    selection: { kind: 'unsent', workspace, id },
    group: 'Unsent',
    mark: SENT_MARKS[state],
    title: card.topic,
    date: card.date,
    facts: [
      card.recipients.length > 0 ? `To ${card.recipients.join(', ')}` : 'Unaddressed',
      status,
    ],
  }
}

/** With nothing selected, the first handoff that needs the user. One that has just got through has no row. */
export function selectedRow(
  rows: InboxRow[],
  selection: InboxSelection | null,
): InboxRow | undefined {
  const found = rows.find((row) => selection && keyOf(row.selection) === keyOf(selection))
  if (found || selection?.kind === 'unsent') return found
  const received = rows.find((row) => row.group === 'Open' && row !== BATCH_ROW)
  return received ?? rows.find(({ group }) => group === 'Unsent')
}
