import { House } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { create } from 'zustand'
import { formatCount } from '../../../shared/format/amount'
import { groupRows, needsUser } from '../../../shared/format/now'
import type { NowRow } from '../../../shared/models/now'
import { keepLoaded, useQuery } from '../../api/use-query'
import { CommandButton } from '../../domain/CommandButton'
import '../../domain/page-frame.css'
import { NavItem } from '../../domain/NavItem'
import { showPage, useNavigation } from '../../stores/navigation'
import { moveFocus } from '../../ui/keys'
import { PaneHeader } from '../../ui/PaneHeader'
import { Empty, Loaded } from '../../ui/states'
import { useSteady } from '../../ui/use-steady'
import './now.css'
import { WorkRow } from './WorkRow'

/** All that needs the user or is running, and about a screenful of idle work. */
const FIRST_ROWS = { limit: 12 }
const MORE_ROWS = 50

/** Kept while another page is up, so that coming back finds the list as it was left. */
const usePlace = create<{ limit: number; focusedKey: string | null }>()(() => ({
  ...FIRST_ROWS,
  focusedKey: null,
}))

const rowKey = ({ worktree, branch }: NowRow): string => `${worktree}\n${branch ?? ''}`

/** For a window that starts on Now. Other pages must not pay for keeping it up to date. */
export function preloadNow(): void {
  if (useNavigation.getState().page !== 'now') return
  const release = keepLoaded('projects.now', FIRST_ROWS)
  const unsubscribe = useNavigation.subscribe(() => {
    unsubscribe()
    release()
  })
}

export function NowPage(): ReactNode {
  const limit = usePlace((state) => state.limit)
  const query = useQuery('projects.now', { limit })
  const [data, steadying] = useSteady(query.data)
  return (
    <section className="pane page now" aria-label="Now">
      <PaneHeader title="Now" facts={data ? summary(data.rows) : ['\u00a0']} />
      <div
        className="pane-body"
        tabIndex={-1}
        onKeyDown={(event) => moveFocus(event, '[data-stop]', 'vertical')}
        {...steadying}
      >
        <Loaded query={{ ...query, data }}>{(loaded) => <Rows {...loaded} />}</Loaded>
      </div>
    </section>
  )
}

function summary(rows: NowRow[]): string[] {
  const needy = rows.filter(needsUser).length
  const running = rows.filter((row) => row.state !== 'idle').length - needy
  return [
    needy > 0 ? `${needy} ${needy === 1 ? 'needs' : 'need'} you` : 'Nothing needs you',
    running > 0 ? `${running} running` : '',
  ]
}

function Rows({ rows, moreCount }: { rows: NowRow[]; moreCount: number }): ReactNode {
  const focusedKey = usePlace((state) => state.focusedKey)
  const focused = rows.find((row) => rowKey(row) === focusedKey)
  const list = useRef<HTMLDivElement>(null)
  const order = rows.map((row) => rowKey(row) + row.state).join()

  // On coming back, and when the focused row moves to another group. Focus that is elsewhere stays.
  useEffect(() => {
    if (document.activeElement !== document.body) return
    const row = list.current?.querySelector<HTMLElement>('[data-was-focused]')
    ;(row ?? list.current?.parentElement)?.focus()
  }, [order])

  if (rows.length === 0) {
    return (
      <Empty title="No work in hand">
        <p>Start a session in one of your projects, and it shows here.</p>
        <CommandButton id="project.all" />
      </Empty>
    )
  }
  const showMore = (): void => usePlace.setState(({ limit }) => ({ limit: limit + MORE_ROWS }))
  return (
    <div ref={list} className="now-groups">
      {groupRows(rows).map(([label, group]) => (
        <section key={label}>
          <h2 className="group-label">{label}</h2>
          <ul aria-label={label}>
            {group.map((row) => (
              <WorkRow
                key={rowKey(row)}
                row={row}
                isTabStop={row === (focused ?? rows[0])}
                wasFocused={row === focused}
                isMostUrgent={row === rows[0] && needsUser(row)}
                onFocus={() => usePlace.setState({ focusedKey: rowKey(row) })}
              />
            ))}
          </ul>
        </section>
      ))}
      {moreCount > 0 && (
        <button type="button" className="now-more detail" data-stop onClick={showMore}>
          {moreCount > MORE_ROWS
            ? `Show ${MORE_ROWS} more of ${moreCount}`
            : `Show ${formatCount(moreCount, 'more row')}`}
        </button>
      )}
    </div>
  )
}

export function NowItem(): ReactNode {
  const isCurrent = useNavigation((state) => state.page === 'now')
  return (
    <NavItem
      icon={<House className="dim" />}
      label="Now"
      isCurrent={isCurrent}
      onClick={() => showPage('now')}
    />
  )
}
