import { de, en, es, fr, pt, ru } from 'chrono-node'
import { format } from 'date-fns/format'
import { isExists } from 'date-fns/isExists'
import type { HandoffContent } from '../../../../shared/models/handoff'
import { plain } from '../document/inline'

export type StatedTime = Pick<HandoffContent, 'hasTimeOfDay'> & { writtenAt: string }

interface Day {
  year: number
  month: number
  day: number
  /** The text after the day, where a time may follow. */
  rest: string
}

const MAX_LENGTH = 200
const YEAR_FIRST =
  /(?<![\d.])(20\d\d) ?(?:[-/._年년]) ?(\d\d?) ?(?:[-/._月월]) ?(\d\d?)(?!\d)[日일]?/
const COMPACT = /(?<![\da-z])(20\d\d)(\d\d)(\d\d)(?=$|[^\da-z]|T\d|\d{4}(?:\d\d)?(?!\d))/i
const YEAR_LAST = /(?<![\d.])(\d\d?)([-/.])(\d\d?)\2(20\d\d|(?<=\/)[23]\d)(?!\d|[.-]\d(?!\d?:))/
const CLOCK =
  /^\.?(?: ?[(（][^()（）\d]{1,12}[)）])?(?:T|[\s,@~(（·—–-]{0,4}(?:(?:at|um|a las|à|às|в) )?~?)(오전|오후|上午|下午|午前|午後)? ?(\d\d?)(?:[:時时시h] ?(\d\d)[分분]?|(?= ?[ap]m\b))(?::(\d\d)(?:[.,]\d+)?)? ?([ap]\.?m\b\.?)?(.*)/is
const NAME_CLOCK = /^[-_T ]?([01]\d|2[0-3])[-_.h]?([0-5]\d)(?:[-_.]?([0-5]\d))?(?![\da-y])(z)?/i
/** After a date: "→ 2026-05-03", "~ 05-03" or "/03". A bare day has no space before it. */
const RANGE_END =
  /^(?: ?(?:→|->|[~〜–—/-]|\.\.|to|through) ?(?:(20\d\d)[-/.])?(\d\d?)[-/.]|[/~〜→-](?=\d\d))(\d\d?)(?![\w:/-]|\.\d)/
/** A second date further off than this is that of something else. */
const MAX_RANGE_DAYS = 14
/** How month names begin in the languages tried below. It spares most text six slow parsers. */
const MONTH_START =
  /(?<!\p{L})(?:j[aäu]|f[eé]|m[aä]|a[bgopuv]|se[pt]|o[cku]|nov|d[eéi][cz]|ene|[яфмаисонд][непаювк])/iu
/** Each of these means two zones, so the time is taken as local. */
const AMBIGUOUS_ZONES = new Set(['CST', 'IST', 'AST'])

/** The first date in a text, or the end of a range. One that can be read in two ways gives a warning and no date. */
export function readDate(written: string, line: number, warnings: string[]): StatedTime | null {
  const text = plain(written.slice(0, MAX_LENGTH))
    .normalize('NFKC')
    .replace(/(?<=\d)[‐‑–](?=\d)/g, '-')
  const warn = (message: string): void => void warnings.push(`Line ${line}: ${message}`)
  const start = yearFirst(text) ?? yearLast(text, warn) ?? namedMonth(text)
  if (!start) return null
  const day = endOfRange(start) ?? start
  if (!isExists(day.year, day.month - 1, day.day)) {
    const twoDigits = (number: number): string => String(number).padStart(2, '0')
    warn(`the date ${day.year}-${twoDigits(day.month)}-${twoDigits(day.day)} does not exist.`)
    return null
  }
  const [, half, hours, minutes = '0', seconds = '0', meridiem, zone = ''] =
    CLOCK.exec(day.rest) ?? []
  if (hours === undefined) return stated(day, null, null)
  const marker = half ?? meridiem
  const afternoon = marker !== undefined && /^p|[후下後]/i.test(marker)
  const hour = marker === undefined ? Number(hours) : (Number(hours) % 12) + (afternoon ? 12 : 0)
  return stated(day, [hour, Number(minutes), Number(seconds)], offsetOf(zone))
}

/** The date in a file's name, or in a `YYYY-MM/DD-…` or dated folder just above it. */
export function dateOfPath(path: string): StatedTime | null {
  const [name = '', folder = ''] = path.split('/').reverse()
  const day =
    yearFirst(name) ??
    (/^\d{4}-\d\d(?:-\d\d)?$/.test(folder) ? yearFirst(`${folder}/${name}`) : null)
  if (!day || !isExists(day.year, day.month - 1, day.day)) return null
  const [, hours, minutes, seconds = '0', utc] = NAME_CLOCK.exec(day.rest) ?? []
  const clock: Clock | null = hours ? [Number(hours), Number(minutes), Number(seconds)] : null
  return stated(day, clock, utc ? 0 : null)
}

/** The time on the latest day. On one day, a time of day beats none. */
export function newestOf(times: (StatedTime | null)[]): StatedTime | null {
  const order = ({ writtenAt, hasTimeOfDay }: StatedTime): string =>
    `${writtenAt.slice(0, 10)} ${hasTimeOfDay ? Date.parse(writtenAt) : ''}`
  return times.reduce(
    (best, time) => (time && (!best || order(time) > order(best)) ? time : best),
    null,
  )
}

function endOfRange(start: Day): Day | null {
  const [range, year = start.year, month = start.month, day] = RANGE_END.exec(start.rest) ?? []
  if (range === undefined) return null
  const end = { year: Number(year), month: Number(month), day: Number(day) }
  const dayNumber = (one: typeof end): number => Date.UTC(one.year, one.month - 1, one.day) / 864e5
  const days = dayNumber(end) - dayNumber(start)
  return days > 0 && days <= MAX_RANGE_DAYS
    ? { ...end, rest: start.rest.slice(range.length) }
    : null
}

function yearFirst(text: string): Day | null {
  const match = YEAR_FIRST.exec(text) ?? COMPACT.exec(text)
  if (!match) return null
  const rest = text.slice(match.index + match[0].length)
  return { year: Number(match[1]), month: Number(match[2]), day: Number(match[3]), rest }
}

function yearLast(text: string, warn: (message: string) => void): Day | null {
  const match = YEAR_LAST.exec(text)
  if (!match) return null
  const [first, second, year] = [
    Number(match[1]),
    Number(match[3]),
    2000 + (Number(match[4]) % 100),
  ]
  const rest = text.slice(match.index + match[0].length)
  if (second > 12) return { year, month: first, day: second, rest }
  // Wherever dates are written with dots, the day comes first.
  if (first > 12 || first === second || match[2] === '.')
    return { year, month: second, day: first, rest }
  warn(
    `the date ${match[0]} could have the day or the month first, so it was not used. Write it as YYYY-MM-DD.`,
  )
  return null
}

function namedMonth(text: string): Day | null {
  if (!/20\d\d/.test(text) || !MONTH_START.test(text)) return null
  // Numeric dates were judged above, and chrono would guess at them.
  const words = text.replace(/\d{1,4}([-/.])\d\d?\1\d{1,4}/g, '')
  for (const locale of [en, de, es, fr, pt, ru]) {
    for (const { start, end, index } of locale.strict.parse(words)) {
      const last = end ?? start
      const [year, month, day] = [last.get('year'), last.get('month'), last.get('day')]
      const isWhole = last.isCertain('year') && last.isCertain('month') && last.isCertain('day')
      if (!isWhole || year === null || month === null || day === null) continue
      const at = words.indexOf(String(year), index)
      if (at !== -1)
        return { year, month, day, rest: words.slice(at + 4).replace(/^ ?г(?:ода|\.)?/, '') }
    }
  }
  return null
}

/** Minutes east of UTC, or null for local time. */
function offsetOf(text: string): number | null {
  // "14:00-16:00" is a span of time, and no zone is as far out as that.
  const [, sign, hours, minutes = '0'] =
    /^ ?\(?(?:UTC|GMT)? ?([+−-])(0\d|1[0-4]|(?<=[CT] ?.)\d)(?::?([03]0|45))?(?![\d:])/.exec(text) ??
    []
  if (sign) return (sign === '+' ? 1 : -1) * (Number(hours) * 60 + Number(minutes))
  const name = /^ ?\(?(Z|[A-Z]{3,4})\b/.exec(
    text.replace(/^ ?(?:utc|gmt|z)\b/, (zone) => zone.toUpperCase()),
  )?.[1]
  if (name === undefined || AMBIGUOUS_ZONES.has(name)) return null
  if (name === 'Z') return 0
  return en.strict.parse(`1 Jan 2020 12:00 ${name}`)[0]?.start.get('timezoneOffset') ?? null
}

type Clock = [hours: number, minutes: number, seconds: number]

function stated({ year, month, day }: Day, clock: Clock | null, offset: number | null): StatedTime {
  const hasTimeOfDay = clock !== null && clock[0] < 24 && clock[1] < 60 && clock[2] < 60
  const time: Clock = hasTimeOfDay ? clock : [0, 0, 0]
  if (offset === null || !hasTimeOfDay) {
    const local = new Date(year, month - 1, day, ...time)
    return { writtenAt: format(local, "yyyy-MM-dd'T'HH:mm:ssxxx"), hasTimeOfDay }
  }
  const wall = new Date(Date.UTC(year, month - 1, day, ...time)).toISOString().slice(0, 19)
  const zone = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16)
  return { writtenAt: `${wall}${offset < 0 ? '-' : '+'}${zone}`, hasTimeOfDay }
}
