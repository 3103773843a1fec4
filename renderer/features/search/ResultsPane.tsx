import { Search, X } from 'lucide-react'
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'
import { formatCount } from '../../../shared/format/amount'
import { formatDay } from '../../../shared/format/time'
import { focusPane } from '../../domain/focus'
import { useNow } from '../../domain/status'
import {
  editQuery,
  select,
  selectedSession,
  selectResult,
  showResults,
  useNavigation,
} from '../../stores/navigation'
import { closePage, showPane } from '../../stores/pane'
import { currentReading, leapTo, useReadings } from '../../stores/reading'
import { Button } from '../../ui/Button'
import { itemAfterKey } from '../../ui/keys'
import { HitHeading, Snippet } from './HitContent'
import { markedWords } from './query'
import { rememberSearch } from './recent'
import { Remarks } from './Remarks'
import { type ResultRow, resultRows, shownRow } from './result-rows'
import './results.css'
import { useSearch } from './use-search'

const FIRST_HITS = 30
/** Beside its best, for each of many sessions, and for one that the query names. */
const OTHER_MATCHES = { each: 2, named: 200 }

/** Every result with several of its matches. It stands in the timeline's place, and the detail follows. */
export function ResultsPane(): ReactNode {
  const { query: typed, selection, needsSelection } = useNavigation()
  const query = typed.trim()
  const session = useNavigation(selectedSession)
  const target = useReadings((readings) => session && readings[session]?.target?.anchor)
  const listId = useId()
  const list = useRef<HTMLDivElement>(null)

  const [grown, setGrown] = useState({ query, limit: FIRST_HITS })
  const limit = grown.query === query ? grown.limit : FIRST_HITS
  const isOneSession = /(?<!\S)session:\S/.test(query)
  const otherMatches = OTHER_MATCHES[isOneSession ? 'named' : 'each']
  const search = useSearch(query === '' ? null : { query, limit, otherMatches })
  const { hits = [], hasMore = false } = search.data ?? {}
  const groups = hits.map((hit) => ({ hit, rows: resultRows(hit, isOneSession) }))
  const rows = groups.flatMap((group) => group.rows)

  // Stepping in the conversation moves the list too. A row that the user picked holds until then,
  // since not every row has a message of its own.
  const [picked, setPicked] = useState({ index: -1, query, place: '' })
  const isPickHeld = picked.query === query && picked.place === shownPlace()
  const selectedId = selection && selection.kind !== 'commits' ? selection.id : null
  const active = (isPickHeld && rows[picked.index]) || shownRow(rows, selectedId, target ?? null)
  const activeIndex = active ? rows.indexOf(active) : -1

  function show({ hit, match }: ResultRow): void {
    if (!match) return
    const terms = markedWords(match)
    if (hit.kind === 'handoff') {
      selectResult({ kind: 'handoff', id: hit.id }, hit.line ? 'source' : null, {
        terms,
        line: hit.line,
      })
    } else {
      selectResult({ kind: 'session', id: hit.id }, null, null)
      if (match.anchor) leapTo(hit.id, match.anchor, { query, terms, snippet: match.snippet })
    }
  }

  function pick(row: ResultRow): void {
    show(row)
    setPicked({ index: rows.indexOf(row), query, place: shownPlace() })
  }

  function choose(row: ResultRow, enter: (pane: 'detail') => void): void {
    rememberSearch(query, row.hit)
    if (row.match) {
      pick(row)
      enter('detail')
    } else if (row.hit.kind === 'session') {
      showResults(`session:${row.hit.session.shortId} ${query}`)
    }
  }

  const showFirst = useEffectEvent(() => (rows[0] ? show(rows[0]) : select(null)))
  useEffect(() => {
    if (needsSelection && !search.isLoading) showFirst()
  }, [needsSelection, search.isLoading, search.data])

  useLayoutEffect(() => {
    document.getElementById(`${listId}-${activeIndex}`)?.scrollIntoView({ block: 'nearest' })
  }, [listId, activeIndex, search.data])
  useEffect(() => list.current?.focus(), [])

  function onKeyDown(event: KeyboardEvent): void {
    const isInList = event.currentTarget === list.current
    if (event.nativeEvent.isComposing) return
    if (event.key === 'Enter' && active && !search.isLoading && !event.ctrlKey && !event.metaKey) {
      event.preventDefault()
      return choose(active, focusPane)
    }
    if (isInList && event.key === 'ArrowLeft') return focusPane('sidebar')
    if (isInList && event.key === 'ArrowRight') return focusPane('detail')
    if (!isInList && (event.key === 'Home' || event.key === 'End')) return
    const row = itemAfterKey(event, rows, active)
    if (row) pick(row)
  }

  return (
    <section className="timeline results pane" aria-label="Search results" data-pane="timeline">
      <header className="row">
        <label className="results-field row grow">
          <Search className="dim" />
          <input
            type="text"
            dir="auto"
            aria-label="Search"
            placeholder="Search sessions and handoffs"
            spellCheck={false}
            value={typed}
            onChange={(event) => editQuery(event.target.value)}
            onKeyDown={onKeyDown}
          />
        </label>
        <Button variant="quiet" title="Close the results (Esc)" onClick={closePage}>
          <X />
        </Button>
      </header>
      <Remarks query={query} count={hits.length} search={search} />
      <div className="results-body">
        <div
          ref={list}
          role={rows.length > 0 ? 'listbox' : undefined}
          aria-label={rows.length > 0 ? 'Matches' : undefined}
          aria-activedescendant={active && `${listId}-${activeIndex}`}
          tabIndex={rows.length > 0 ? 0 : -1}
          onKeyDown={onKeyDown}
        >
          {groups.map((group, groupIndex) => (
            <div key={group.hit.id} role="group" aria-labelledby={`${listId}-hit-${groupIndex}`}>
              <div
                id={`${listId}-hit-${groupIndex}`}
                className="entry"
                aria-hidden
                onClick={() => group.rows[0] && choose(group.rows[0], showPane)}
              >
                <HitHeading hit={group.hit} />
              </div>
              {group.rows.map((row, index) => (
                <div
                  key={index}
                  id={`${listId}-${rows.indexOf(row)}`}
                  role="option"
                  aria-selected={row === active}
                  className="result-row detail"
                  onClick={() => choose(row, showPane)}
                >
                  <RowContent row={row} showsDay={isOneSession} />
                </div>
              ))}
            </div>
          ))}
        </div>
        {hasMore && (
          <p className="more-results">
            <Button onClick={() => setGrown({ query, limit: limit * 3 })}>Show more results</Button>
          </p>
        )}
      </div>
    </section>
  )
}

/** Changes whenever the detail pane is led somewhere else. */
function shownPlace(): string {
  const navigation = useNavigation.getState()
  const session = selectedSession(navigation)
  return JSON.stringify([navigation.selection, session && currentReading(session).target?.anchor])
}

function RowContent({
  row: { hit, match },
  showsDay,
}: {
  row: ResultRow
  showsDay: boolean
}): ReactNode {
  const now = useNow()
  if (!match) {
    return (
      <span className="accent">All {formatCount(hit.matchCount ?? 0, 'match', 'matches')}</span>
    )
  }
  return (
    <p>
      <span className="found-in">
        {match.foundIn}
        {showsDay && match.at && `, ${formatDay(match.at, now)}`}
      </span>
      {match.snippet && ' · '}
      <Snippet match={match} />
    </p>
  )
}
