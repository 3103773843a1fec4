import { addDays } from 'date-fns/addDays'
import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays'
import { endOfDay } from 'date-fns/endOfDay'
import { isSameDay } from 'date-fns/isSameDay'
import { startOfDay } from 'date-fns/startOfDay'
import { ChevronLeft, ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { formatCount } from '../../../shared/format/amount'
import { formatDay, formatDayHeading } from '../../../shared/format/time'
import type { DayActivity } from '../../../shared/models/timeline'
import { useQuery } from '../../api/use-query'
import { useNow } from '../../domain/status'
import { jumpTo } from '../../stores/navigation'
import { Button } from '../../ui/Button'
import { moveFocus } from '../../ui/keys'

const DAYS = 35
const DAYS_AFTER_SELECTED = 3
const NO_ACTIVITY: DayActivity = { sessions: 0, handoffs: 0, commits: 0 }

const totalOf = ({ sessions, handoffs, commits }: DayActivity): number =>
  sessions + handoffs + commits

function describe({ sessions, handoffs, commits }: DayActivity): string {
  return Object.entries({ session: sessions, handoff: handoffs, commit: commits })
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => formatCount(count, noun))
    .join(', ')
}

/** How many days before today the chart ends. It moves when an entry outside it is selected. */
function useEndDaysAgo(selectedAt: string | null): [number, (daysAgo: number) => void] {
  const daysAgo = differenceInCalendarDays(useNow(), selectedAt ?? 0)
  const [state, setState] = useState({ selectedAt: null as string | null, end: 0 })
  if (selectedAt !== null && selectedAt !== state.selectedAt) {
    const isInside = daysAgo >= state.end && daysAgo < state.end + DAYS
    const moved = daysAgo < DAYS ? 0 : daysAgo - DAYS_AFTER_SELECTED
    setState({ selectedAt, end: isInside ? state.end : moved })
  }
  return [state.end, (end) => setState({ ...state, end: Math.max(0, end) })]
}

interface ActivityChartProps {
  project: string | null
  selectedAt: string | null
}

/** A bar for each day, which takes the timeline there. */
export function ActivityChart({ project, selectedAt }: ActivityChartProps): ReactNode {
  const now = useNow()
  const [endDaysAgo, setEndDaysAgo] = useEndDaysAgo(selectedAt)
  const [pointedAt, setPointedAt] = useState<string | null>(null)
  const firstDay = addDays(startOfDay(now), 1 - DAYS - endDaysAgo)
  const bounds = Array.from({ length: DAYS + 1 }, (_, day) => addDays(firstDay, day).toISOString())
  const { data, error } = useQuery('timeline.activity', { project, bounds })

  const days = bounds.slice(0, -1).map((at, index) => {
    const activity = data?.[index] ?? NO_ACTIVITY
    const label = `${formatDayHeading(at, now)} · ${describe(activity)}`
    return { at, label, total: totalOf(activity) }
  })
  const active = days.filter(({ total }) => total > 0)
  const highest = Math.max(...days.map(({ total }) => total))
  const current = active.find(({ at }) => selectedAt !== null && isSameDay(at, selectedAt))
  const range = `${formatDay(firstDay, now)} to ${formatDay(addDays(firstDay, DAYS - 1), now)}`

  return (
    <div className="chart">
      <div
        role="toolbar"
        aria-label="Jump to a day"
        onKeyDown={(event) => moveFocus(event, 'button', 'horizontal')?.click()}
        onPointerLeave={() => setPointedAt(null)}
      >
        {days.map((day) =>
          day.total === 0 ? (
            <span key={day.at} onPointerEnter={() => setPointedAt(null)} />
          ) : (
            <button
              key={day.at}
              type="button"
              aria-label={day.label}
              aria-current={day === current ? 'date' : undefined}
              tabIndex={day === (current ?? active.at(-1)) ? 0 : -1}
              onPointerEnter={() => setPointedAt(day.at)}
              onClick={() => jumpTo({ to: 'day', at: endOfDay(day.at).toISOString() })}
            >
              {/* The root keeps one very busy day from flattening the rest. */}
              <span style={{ height: `${100 * Math.sqrt(day.total / highest)}%` }} />
            </button>
          ),
        )}
      </div>
      <div className="chart-caption row">
        <span className="grow clip">
          {error?.message ?? active.find(({ at }) => at === pointedAt)?.label ?? range}
        </span>
        <Button
          variant="quiet"
          title="Earlier days"
          onClick={() => setEndDaysAgo(endDaysAgo + DAYS)}
        >
          <ChevronLeft />
        </Button>
        <Button
          variant="quiet"
          title="Later days"
          aria-disabled={endDaysAgo === 0}
          onClick={() => setEndDaysAgo(endDaysAgo - DAYS)}
        >
          <ChevronRight />
        </Button>
      </div>
    </div>
  )
}
