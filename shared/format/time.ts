import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays'
import { lightFormat } from 'date-fns/lightFormat'
import { MINUTE_MS } from '../time'

type Moment = Date | string | number

const WEEKDAYS = 'Sun Mon Tue Wed Thu Fri Sat'.split(' ')
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ')

/** `14:32`, in local time like everything here. */
export function formatClock(at: Moment): string {
  return lightFormat(new Date(at), 'HH:mm')
}

/** `2026-11-12`, for a reader who does not know what day it is. */
export function formatDate(at: Moment): string {
  return lightFormat(new Date(at), 'yyyy-MM-dd')
}

/** `today`, `yesterday`, `12 Nov`, or in another year `12 Nov 2025`. */
export function formatDay(at: Moment, now: Moment): string {
  return nearDay(at, now) ?? calendarDay(new Date(at), new Date(now))
}

/** `Today`, `Yesterday` or `Mon 21 Dec`. */
export function formatDayHeading(at: Moment, now: Moment): string {
  const near = nearDay(at, now)
  if (near) return near.charAt(0).toUpperCase() + near.slice(1)
  return `${WEEKDAYS[new Date(at).getDay()] ?? ''} ${formatDay(at, now)}`
}

/** `yesterday 18:10`. */
export function formatMoment(at: Moment, now: Moment): string {
  return `${formatDay(at, now)} ${formatClock(at)}`
}

/** When a handoff was written. One that names only a day is given no time. */
export function formatWritten(
  { writtenAt, hasTimeOfDay }: { writtenAt: string; hasTimeOfDay: boolean },
  now: Moment,
): string {
  return (hasTimeOfDay ? formatMoment : formatDay)(writtenAt, now)
}

/** `now`, `5 min`, `3 h`, `2 d`, `3 wk`, `2 mo`, `1 y`. */
export function formatAge(at: Moment, now: Moment): string {
  const minutes = Math.floor((new Date(now).getTime() - new Date(at).getTime()) / MINUTE_MS)
  const days = Math.floor(minutes / 1440)
  if (minutes < 1) return 'now'
  if (minutes < 60) return `${minutes} min`
  if (days < 1) return `${Math.floor(minutes / 60)} h`
  if (days < 14) return `${days} d`
  if (days < 60) return `${Math.floor(days / 7)} wk`
  if (days < 365) return `${Math.floor(days / 30)} mo`
  return `${Math.floor(days / 365)} y`
}

/** `40 s`, `48 min`, `2 h 05 min`. */
export function formatDuration(durationMs: number): string {
  const seconds = Math.round(durationMs / 1000)
  if (seconds < 60) return `${seconds} s`
  const minutes = Math.round(seconds / 60)
  if (minutes < 60) return `${minutes} min`
  return `${Math.floor(minutes / 60)} h ${String(minutes % 60).padStart(2, '0')} min`
}

function nearDay(at: Moment, now: Moment): string | undefined {
  return ['today', 'yesterday'][differenceInCalendarDays(now, at)]
}

function calendarDay(at: Date, now: Date): string {
  const day = `${at.getDate()} ${MONTHS[at.getMonth()] ?? ''}`
  return at.getFullYear() === now.getFullYear() ? day : `${day} ${at.getFullYear()}`
}
