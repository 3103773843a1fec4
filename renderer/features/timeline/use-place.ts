import { isSameDay } from 'date-fns/isSameDay'
import { type RefObject, useLayoutEffect, useRef } from 'react'
import { select, useNavigation } from '../../stores/navigation'
import {
  type EntryRow,
  entryToSelect,
  offsetsOf,
  type Row,
  ROW_HEIGHTS,
  rowHeight,
  scrollAfterChange,
  selectionOf,
} from './rows'
import type { Stretch } from './use-stretch'

const NEAR_TOP_ROWS = 12

/** Scrolls no further than it takes to see a row, with room for a heading above it. */
export function showRow(list: HTMLElement, rows: Row[], row: Row): void {
  const top = offsetsOf(rows)[rows.indexOf(row)] ?? 0
  const least = top + rowHeight(row) + ROW_HEIGHTS.day - list.clientHeight
  list.scrollTop = Math.min(Math.max(list.scrollTop, least), top - ROW_HEIGHTS.day)
}

/** Selects and scrolls on arriving somewhere. After that, changes of the rows move nothing. */
export function usePlace(
  list: RefObject<HTMLElement | null>,
  stretch: Stretch,
  rows: Row[],
  selected: EntryRow | undefined,
): void {
  const { visit, jump, needsSelection, selection } = useNavigation()
  const shown = useRef<{ stretch: Stretch; rows: Row[] }>(null)

  useLayoutEffect(() => {
    if (stretch.visit !== visit) return
    const target = needsSelection ? entryToSelect(rows, jump) : selected
    if (needsSelection && (target ?? selection)) select(target ? selectionOf(target) : null)

    const element = list.current
    const before = shown.current
    if (!element) return
    shown.current = { stretch, rows }
    if (before?.stretch.visit === visit) {
      const isAtNewest = element.scrollTop === 0 && !before.stretch.hasMore.newer
      if (isAtNewest || before.rows === rows) return
      element.scrollTo({ top: scrollAfterChange(before.rows, rows, element.scrollTop) })
    } else if (target) {
      const isFromTop = jump?.to !== 'day' && rows.indexOf(target) < NEAR_TOP_ROWS
      const dayIndex = isFromTop ? 0 : rows.findIndex(({ at }) => isSameDay(at, target.at))
      element.scrollTo({ top: offsetsOf(rows)[dayIndex] })
      showRow(element, rows, target)
    }
  }, [list, stretch, rows, selected, visit, jump, needsSelection, selection])
}
