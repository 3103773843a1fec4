import { fieldsOf } from '../document/fields'
import { DEPTH } from '../document/line-headings'
import type { Part } from '../document/model'
import { allParts } from '../document/outline'
import { statementsOf } from '../statements/statement'
import { readDate } from '../values/dates'
import { labelRole, remarkRoles, splitHeading, topicsOf } from '../vocabulary/headings'
import { wordsOf } from '../vocabulary/find-phrases'
import { consistsOf, mentions, phrasesIn } from '../vocabulary/phrases'
import type { Role } from '../vocabulary/roles'

/** `intro` is what stands under the title or the newest log entry, before any section. */
export type ZoneRole = Role | 'intro' | 'unknown' | 'stateAndNext'

/** A stretch of the file with one role. Its part holds no subheading that has a role of its own. */
export interface Zone {
  role: ZoneRole
  part: Part
  /** The zone that it stands in. */
  outer?: Zone
  /** It lies inside some other topic, so it may speak of that topic alone. */
  isAside: boolean
  /** The lines of a log's older entries above it. The more there are, the likelier it is old too. */
  linesBehind: number
}

export const UPCOMING: ZoneRole[] = ['next', 'nextSession', 'remaining', 'resume']
/** Under these, a subheading is most often one item of the list. */
export const LISTS: ZoneRole[] = [
  ...UPCOMING,
  ...(['done', 'partial', 'notDone', 'decisions', 'failedApproaches'] as const),
  ...(['questions', 'cautions', 'files'] as const),
]
export const GOALS: ZoneRole[] = ['goal', 'summary', 'context']
const STANDING: ZoneRole[] = ['state', 'done', 'partial', 'updated']

/** The file's title: its first heading, unless that opens a section. */
export function titleOf(root: Part): Part | undefined {
  const first = root.parts.find(({ heading }) => heading !== '')
  if (!first || root.heading !== '' || first.depth === DEPTH.tag) return undefined
  if (mentions(first.heading, 'handoff')) return first
  const isAlone = first.depth === 1 || root.parts.length === 1
  const [topic] = topicsOf(first.heading)
  const isSection = topic?.isWhole === true && (first.parts.length === 0 || first.depth > 1)
  return isAlone && !isSection ? first : undefined
}

/** In the file's order. */
export function zonesOf(root: Part): Zone[] {
  const title = titleOf(root)
  // The file's own next steps outrank those of one topic.
  const nextDepth = Math.min(
    ...allParts(root)
      .filter(({ heading }) => labelRole(heading) === 'next')
      .map(({ depth }) => depth),
  )
  const zones: Zone[] = []
  const open = (role: ZoneRole, part: Part, isAside: boolean, outer?: Zone): void => {
    const linesBehind = (outer?.linesBehind ?? 0) + (part.linesBehind ?? 0)
    const zone = { role, part, isAside, linesBehind, ...(outer && { outer }) }
    zones.push(zone)
    zone.part = prune(part, zone, false)
  }
  const prune = (part: Part, zone: Zone, isInItem: boolean): Part => ({
    ...part,
    parts: part.parts.flatMap((child) => {
      const named = child === title ? 'intro' : roleOf(child, zone.role, isInItem)
      // Whatever it is called, a first section that states the date is the file's header.
      const opensFile = named === 'unknown' && zones.every((one) => one.role === 'intro')
      const role = opensFile && statesDate(child) ? 'intro' : named
      if (role === null) return [prune(child, zone, LISTS.includes(zone.role))]
      const isOutranked = role === 'next' && zone.role === 'unknown' && child.depth > nextDepth
      const isAside = zone.isAside || isInItem || isOutranked || isAsideIn(zone, role, child)
      open(role, child, isAside, zone)
      return []
    }),
  })
  open('intro', root, false)
  return zones
}

function isAsideIn({ role: parent, part }: Zone, role: ZoneRole, { depth }: Part): boolean {
  // A heading such as "Digest" only gathers sections, so a goal under it is the file's own.
  if (role === 'goal' && topicsOf(part.heading)[0]?.role === 'section') return false
  if (GOALS.includes(role)) return parent === 'unknown' || LISTS.includes(parent)
  return (
    parent === 'other' || parent === 'decisions' || (parent === 'unknown' && depth >= DEPTH.line)
  )
}

/** Null for a subheading that stays in its parent's zone. */
function roleOf(part: Part, parent: ZoneRole, isInItem: boolean): ZoneRole | null {
  const topics = topicsOf(part.heading)
  if (topics[0]?.role === 'section' && !isInItem) return 'unknown'
  if (LISTS.includes(parent) && parent !== 'resume') {
    const [topic] = topics
    // "Next steps when it crashes" is no item of a list about something else.
    if (topic?.role === 'next' && !topic.isWhole && !UPCOMING.includes(parent)) return 'next'
    // Nor is "Still to do before the launch" a piece of finished work.
    if (topic?.role === 'remaining' && parent === 'done') return 'remaining'
    // "Fares (next priority)" picks the next step from the work that is not done.
    if (parent === 'notDone' && remarkRoles(part.heading).includes('next')) return 'next'
    // The "Goal" or "Files" of one task belong to that task.
    if (!topic?.isWhole || (isInItem && UPCOMING.includes(parent))) return null
    // "Commit 15: export" is a planned piece of work.
    if (topic.role === 'commit' && UPCOMING.includes(parent)) return null
    // "Priority tasks" over a checklist is a part of the steps, and no report on the state.
    const holdsSteps = hasOpenTasks(part) || mentions(part.heading, 'pressing')
    if (topic.role === 'state' && UPCOMING.includes(parent) && holdsSteps) return null
    const isList = LISTS.includes(topic.role) || topic.role === 'prompt'
    return isList || part.depth < DEPTH.line ? topic.role : null
  }
  const role = roleAmong(
    topics.map((topic) => topic.role),
    part,
  )
  // "Handoff: next steps" is named by its remark, while "2 May (done)" is still an entry.
  const isUnnamed = topics.length === 0 ? role !== 'next' : role === 'date' || role === 'updated'
  const isEntry = part.isNewestEntry
    ? parent === 'intro' || parent === 'unknown'
    : parent === 'intro' && isLogEntry(part)
  if (isUnnamed && isEntry) return 'intro'
  // The German "Stand" labels a date, but heads a section about the state.
  if (role === 'updated') return 'state'
  return role ?? (parent === 'intro' || parent === 'unknown' ? 'unknown' : null)
}

const statesDate = (part: Part): boolean =>
  fieldsOf(part).some(({ key }) => labelRole(key) === 'date')

const hasOpenTasks = ({ blocks }: Part): boolean =>
  blocks.some(
    (block) => block.kind === 'list' && block.entries.some(({ checked }) => checked === false),
  )

/** Numbered items under a heading that has a word for work to come anywhere in it. */
function hintsAtSteps(part: Part): boolean {
  const hints = phrasesIn(wordsOf(part.heading)).map(({ name }) => name)
  return (
    hints.some((name) => name === 'next' || name === 'nextSession' || name === 'remaining') &&
    statementsOf(part)
      .flatMap((one) => (one.kind === 'prose' ? one.children : one))
      .some(({ kind, text }) => kind === 'step' || (kind === 'heading' && /^\S+ 1\b/.test(text)))
  )
}

/** One heading may cover several things: "Status and next steps", "Known issues / TODO". */
function roleAmong(roles: ZoneRole[], part: Part): ZoneRole | undefined {
  const remarks = remarkRoles(part.heading).filter(
    (role) => !['date', 'context', 'section', 'project'].includes(role),
  )
  if (remarks.includes('uncommitted')) return 'uncommitted'
  // "Summary — how to resume" and "Where we left off — next task" hold steps.
  const remarked = remarks.find((role) => UPCOMING.includes(role))
  if (remarked && (roles[0] === 'summary' || roles[0] === 'partial')) return remarked
  const upcoming = UPCOMING.find((role) => roles.includes(role))
  if (!upcoming) return roles[0] ?? remarks[0] ?? (hintsAtSteps(part) ? 'resume' : undefined)
  if (roles.some((role) => STANDING.includes(role)))
    return roles.includes('done') ? 'state' : 'stateAndNext'
  const isAllOpen = roles[0] === 'notDone' || UPCOMING.includes(roles[0] ?? upcoming)
  return hasOpenTasks(part) || upcoming.startsWith('next') || isAllOpen ? upcoming : roles[0]
}

/** A heading that opens a session's notes. One that only mentions a date opens a topic. */
function isLogEntry({ heading, depth, line }: Part): boolean {
  const { subject } = splitHeading(heading)
  const isHandoff = mentions(subject, 'handoff') && consistsOf(subject, 'handoff', 'filler')
  if (heading === '' || depth === 1 || isHandoff) return true
  const opensEntry = /^(?:(?:\S+ ){0,2}\d|session\b)/i.test(subject) || labelRole(subject) !== null
  return /^session \d/i.test(subject) || (opensEntry && readDate(heading, line, []) !== null)
}
