// A running log holds many sessions, and other files keep old handoffs below the current one.
import { fieldsOf } from '../document/fields'
import { DEPTH } from '../document/line-headings'
import type { Part } from '../document/model'
import { readDate } from '../values/dates'
import { labelRole, remarkRoles, splitHeading, topicsOf } from '../vocabulary/headings'
import { mentions } from '../vocabulary/phrases'

const SESSION_NUMBER = /^(?:session|sesion|sitzung|сессия|セッション|세션) ?(\d{1,4})(?!\d)/

/** Up to this many sections may each mention a date without being a log. */
const MAX_PASSING_DATES = 4

interface LogEntry {
  part: Part
  /** Sorts later entries last. */
  order: string
}

/** A part without the earlier sessions and archived handoffs in it. */
export function currentOf(part: Part): Part {
  const live = part.parts.filter((one, at) => (part.depth === 0 && at === 0) || !isArchived(one))
  return {
    ...part,
    parts: withoutRepeats(withoutEarlier(live.length > 0 ? live : part.parts)).map(currentOf),
  }
}

function isArchived({ heading }: Part): boolean {
  // "(superseded by the plan above)" is a remark too, though it says more than its first word.
  const isSuperseded = splitHeading(heading).remarks.some((remark) =>
    /^(?:superseded|archived|obsolete)\b/i.test(remark.trim()),
  )
  return (
    topicsOf(heading)[0]?.role === 'archive' ||
    remarkRoles(heading).includes('archive') ||
    isSuperseded
  )
}

/** With no dates to go by, sections that start over belong to an earlier session. */
function withoutRepeats(siblings: Part[]): Part[] {
  const seen = new Set<string>()
  const repeats = siblings.filter(({ heading, depth }) => {
    if (depth >= DEPTH.line || labelRole(heading) === null) return false
    return seen.has(heading) || !seen.add(heading)
  })
  if (new Set(repeats.map(({ heading }) => heading)).size < 2) return siblings
  const earlier = new Set(repeats)
  return siblings.filter((part) => !earlier.has(part))
}

function withoutEarlier(siblings: Part[]): Part[] {
  const logs = logsAmong(siblings)
  const earlier = new Set(logs.flatMap(earlierEntries))
  const entries = new Set(
    logs
      .filter((log) => log.length > MAX_PASSING_DATES)
      .flatMap((log) => log.map(({ part }) => part)),
  )
  // In a flat log, a session's sections follow its heading instead of standing under it.
  let earlierFrom: number | undefined
  const placed = siblings.map((part) => {
    if (orderOf(part) !== null)
      earlierFrom = earlier.has(part) ? (earlierFrom ?? part.line) : undefined
    return { part, linesBehind: part.line - (earlierFrom ?? part.line) }
  })
  const kept = placed.filter(({ part }) => !earlier.has(part))
  const currentKeys = new Set(
    kept.filter((one) => one.linesBehind === 0).map(({ part }) => part.key),
  )
  return kept
    .filter(({ part, linesBehind }) => linesBehind === 0 || !currentKeys.has(part.key))
    .map(({ part, linesBehind }) => ({ ...part, linesBehind, isNewestEntry: entries.has(part) }))
}

/** "Done (1 May)" and "Next steps (2 May)" are both current, so each role is a log of its own. */
function logsAmong(siblings: Part[]): LogEntry[][] {
  const logs = new Map<string, LogEntry[]>()
  for (const part of siblings) {
    const order = orderOf(part)
    if (order === null) continue
    const [topic] = topicsOf(part.heading)
    const isSession = !topic?.isWhole || topic.role === 'date' || topic.role === 'updated'
    const name = isSession ? '' : topic.role
    const log = logs.get(name) ?? []
    log.push({ part, order })
    logs.set(name, log)
  }
  return [...logs.values()]
}

function earlierEntries(log: LogEntry[]): Part[] {
  const dated = log.filter(({ order }) => order !== '')
  const isOldestFirst = (dated[0]?.order ?? '') < (dated.at(-1)?.order ?? '')
  // An undated handoff above dated ones is the current one.
  const candidates = log[0]?.order === '' && !isOldestFirst ? log.slice(0, 1) : log
  const newest = (isOldestFirst ? candidates.toReversed() : candidates).reduce((best, entry) =>
    entry.order > best.order ? entry : best,
  )
  return log.filter((entry) => entry !== newest).map(({ part }) => part)
}

/** Null for a part that is no log entry, and empty for a whole handoff with no date. */
function orderOf(part: Part): string | null {
  const isHandoff = part.depth === 1 && mentions(part.heading, 'handoff')
  const number = SESSION_NUMBER.exec(part.key)?.[1]
  const field =
    isHandoff || number
      ? fieldsOf(part).find(({ key }) => /^(?:date|updated)$/.test(labelRole(key) ?? ''))
      : undefined
  const date = readDate(part.heading, part.line, []) ?? readDate(field?.value ?? '', part.line, [])
  const session = number && Number(number) < 2000 ? number.padStart(4, '0') : ''
  if (date) return `${date.writtenAt.slice(0, 19)} ${session}`
  // A title with only a remark under it heads the entries that follow.
  const isWhole =
    part.parts.length > 0 || part.blocks.filter(({ kind }) => kind !== 'rule').length > 1
  return session || (isHandoff && isWhole ? '' : null)
}
