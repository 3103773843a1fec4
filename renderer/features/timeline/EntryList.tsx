import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual'
import {
  type KeyboardEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react'
import { formatDayHeading } from '../../../shared/format/time'
import { attempt } from '../../domain/attempt'
import { focusPane } from '../../domain/focus'
import { useNow, useProgress } from '../../domain/status'
import { useCommand } from '../../stores/commands'
import { jumpTo, select, useNavigation } from '../../stores/navigation'
import { showPane } from '../../stores/pane'
import { itemAfterKey } from '../../ui/keys'
import { Empty } from '../../ui/states'
import { EntryContent } from './EntryContent'
import {
  type EntryRow,
  isEntry,
  namesakeIds,
  type Row,
  ROW_HEIGHTS,
  rowHeight,
  selectionOf,
} from './rows'
import { showRow, usePlace } from './use-place'
import type { Side, Stretch } from './use-stretch'

/** More is loaded when the view comes this close to an end. */
const LOOKAHEAD_ROWS = 20

interface EntryListProps {
  stretch: Stretch
  rows: Row[]
  selected: EntryRow | undefined
  extend: (side: Side) => void
}

export function EntryList({ stretch, rows, selected, extend }: EntryListProps): ReactNode {
  const now = useNow()
  const idPrefix = useId()
  const list = useRef<HTMLDivElement>(null)
  const primaryAction = useCommand('resume.copy')
  const namesakes = useMemo(() => namesakeIds(rows), [rows])
  const selectedIndex = selected ? rows.indexOf(selected) : -1
  // eslint-disable-next-line react-hooks/incompatible-library -- Its results are never memoised.
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => list.current,
    estimateSize: (index) => (rows[index] ? rowHeight(rows[index]) : 0),
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    overscan: 8,
    // The selected row stays in the page, for screen readers to point at.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), Math.max(0, selectedIndex)])].sort(
          (a, b) => a - b,
        ),
      [selectedIndex],
    ),
  })
  usePlace(list, stretch, rows, selected)

  useLayoutEffect(() => {
    if (document.activeElement === document.body) list.current?.focus()
  }, [])

  useEffect(() => {
    if (!list.current || stretch.visit !== useNavigation.getState().visit) return
    const { scrollTop, scrollHeight, clientHeight } = list.current
    const margin = LOOKAHEAD_ROWS * ROW_HEIGHTS.session
    if (scrollHeight - scrollTop - clientHeight < margin) extend('older')
    if (scrollTop < margin) extend('newer')
  })

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.key === 'ArrowLeft') return focusPane('sidebar')
    if (event.key === 'ArrowRight') return focusPane('detail')
    if (event.key === 'Home' && stretch.hasMore.newer) return jumpTo(null)
    if (event.key === 'Enter' && primaryAction) {
      event.preventDefault()
      return attempt(primaryAction.run)
    }
    const row = itemAfterKey(event, rows.filter(isEntry), selected)
    if (!row) return
    select(selectionOf(row))
    showRow(event.currentTarget, rows, row)
  }

  if (rows.length === 0) return <NoEntries />
  return (
    <div
      ref={list}
      role="listbox"
      aria-label="Timeline"
      aria-activedescendant={selected && `${idPrefix}${selectedIndex}`}
      className="entry-list"
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start, size }) => {
          const row = rows[index]
          const style = { top: start, height: size }
          if (!row) return null
          return row.kind === 'day' ? (
            <div key={row.key} className="day-heading group-label" style={style} aria-hidden>
              {formatDayHeading(row.at, now)}
            </div>
          ) : (
            <div
              key={row.key}
              id={`${idPrefix}${index}`}
              role="option"
              aria-selected={row === selected}
              aria-description={`${row.kind}, ${formatDayHeading(row.at, now)}`}
              className="entry"
              style={style}
              onClick={() => {
                select(selectionOf(row))
                showPane('detail')
              }}
            >
              <EntryContent
                row={row}
                showsProject={stretch.project === null}
                namesakes={namesakes}
              />
            </div>
          )
        })}
      </div>
    </div>
  )
}

function NoEntries(): ReactNode {
  if (useProgress()?.stage === 'indexing') return <Empty title="Still indexing…" />
  return (
    <Empty title="Nothing here yet">
      <p>Sessions, handoffs and commits appear as they are written.</p>
    </Empty>
  )
}
