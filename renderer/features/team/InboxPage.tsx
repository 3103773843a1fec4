import { RefreshCw, SquarePen } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { formatCount } from '../../../shared/format/amount'
import { batchOf } from '../../../shared/format/team'
import type { Inbox } from '../../../shared/models/team-inbox'
import { CommandButton } from '../../domain/CommandButton'
import { useTeams } from '../../domain/team'
import { WarningList } from '../../domain/WarningList'
import { type InboxSelection, selectInInbox, startSending, useTeamState } from '../../stores/team'
import { Button } from '../../ui/Button'
import { Callout } from '../../ui/Callout'
import { Facts } from '../../ui/Facts'
import { Empty, Loaded } from '../../ui/states'
import { BatchPane } from './BatchPane'
import { InboxList } from './InboxList'
import { inboxRows, keyOf, selectedRow } from './inbox-rows'
import { ReceivedPane } from './ReceivedPane'
import { RepliesPane } from './RepliesPane'
import { SentPane } from './SentPane'
import './team.css'
import { isOpen, useInbox, useSentList, useUnsent } from './use-inbox'

export function InboxPage(): ReactNode {
  return (
    <Loaded query={useInbox()} isPane>
      {(inbox) => <Panes inbox={inbox} />}
    </Loaded>
  )
}

function Panes({ inbox }: { inbox: Inbox }): ReactNode {
  const teams = useTeams()
  const { selection, postponed } = useTeamState()
  const rows = inboxRows(inbox.entries, useUnsent(), useSentList())
  const openCount = inbox.entries.filter(isOpen).length
  const selected = selectedRow(rows, selection)

  // What the inbox picked stays selected when a newer handoff arrives.
  useEffect(() => {
    if (selection === null && selected) selectInInbox(selected.selection)
  }, [selection, selected])

  return (
    <>
      <section className="timeline inbox pane" aria-label="For me" data-pane="timeline">
        <header>
          <div className="row">
            <h2 className="grow clip">For me</h2>
            <CommandButton id="team.fetch" variant="quiet">
              <RefreshCw />
            </CommandButton>
            <CommandButton id="team.send" variant="quiet">
              <SquarePen />
            </CommandButton>
          </div>
          <p className="detail clip">
            <Facts of={[`${openCount} open`, teams.map(({ name }) => name).join(', ')]} />
          </p>
        </header>
        <div className="timeline-body">
          {rows.length > 0 && <InboxList rows={rows} selected={selected} />}
        </div>
        {inbox.warnings.length > 0 && (
          <div className="inbox-warnings" role="alert">
            <WarningList warnings={inbox.warnings} />
          </div>
        )}
      </section>
      <section className="detail-pane inbox-detail" aria-label="Detail" data-pane="detail">
        {postponed && (
          <Callout
            tone="accent"
            lead="Before you hand off"
            actions={<Button onClick={() => startSending(postponed)}>Go on to your handoff</Button>}
          >
            {openCount > 0
              ? `You have ${formatCount(openCount, 'open handoff')}.`
              : 'All is settled.'}
          </Callout>
        )}
        <Selected inbox={inbox} selection={selected?.selection ?? selection} />
      </section>
    </>
  )
}

function Selected({
  inbox,
  selection,
}: {
  inbox: Inbox
  selection: InboxSelection | null
}): ReactNode {
  const batch = batchOf(inbox.entries)
  if (selection?.kind === 'batch' && batch) return <BatchPane batch={batch} />
  if (selection === null || selection.kind === 'batch') {
    return (
      <Empty title="Nothing is waiting for you">
        <p>
          Handoffs addressed to you appear here after a fetch. Settings can let Baton fetch in the
          background.
        </p>
        <CommandButton id="team.send" />
      </Empty>
    )
  }
  const handoff = { workspace: selection.workspace, id: selection.id }
  const Pane = { received: ReceivedPane, unsent: SentPane, sent: RepliesPane }[selection.kind]
  return <Pane key={keyOf(selection)} handoff={handoff} />
}
