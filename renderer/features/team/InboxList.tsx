import { Fragment, type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react'
import { formatDay } from '../../../shared/format/time'
import { focusPane } from '../../domain/focus'
import { useNow } from '../../domain/status'
import { showPane } from '../../stores/pane'
import { selectInInbox } from '../../stores/team'
import { EntryLines } from '../../ui/EntryLines'
import { itemAfterKey } from '../../ui/keys'
import { type InboxRow, keyOf } from './inbox-rows'

interface InboxListProps {
  rows: InboxRow[]
  selected: InboxRow | undefined
}

export function InboxList({ rows, selected }: InboxListProps): ReactNode {
  const now = useNow()
  const idPrefix = useId()
  const list = useRef<HTMLDivElement>(null)
  const index = selected ? rows.indexOf(selected) : -1

  useEffect(() => {
    if (document.activeElement === document.body) list.current?.focus()
    list.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' })
  }, [index])

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'ArrowLeft') return focusPane('sidebar')
    if (event.key === 'ArrowRight' || event.key === 'Enter') return focusPane('detail')
    const row = itemAfterKey(event, rows, selected)
    if (row) selectInInbox(row.selection)
  }

  return (
    <div
      ref={list}
      role="listbox"
      aria-label="Team handoffs"
      aria-activedescendant={selected && `${idPrefix}${index}`}
      className="inbox-list"
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {rows.map((row, at) => (
        <Fragment key={keyOf(row.selection)}>
          {row.group !== rows[at - 1]?.group && (
            <div className="group-label" aria-hidden>
              {row.group}
            </div>
          )}
          <div
            id={`${idPrefix}${at}`}
            role="option"
            aria-selected={row === selected}
            aria-description={row.group}
            className="entry"
            onClick={() => {
              selectInInbox(row.selection)
              showPane('detail')
            }}
          >
            <EntryLines {...row} aside={row.date && formatDay(`${row.date}T00:00`, now)} />
          </div>
        </Fragment>
      ))}
    </div>
  )
}
