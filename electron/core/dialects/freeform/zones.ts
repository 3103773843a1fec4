import { bareHeading } from '../document/inline'
import { DEPTH } from '../document/line-headings'
import type { Part } from '../document/model'
import { readDate } from '../values/dates'
import { remarkRoles, topicsOf } from '../vocabulary/headings'
import { mentions } from '../vocabulary/phrases'
import type { Role } from '../vocabulary/roles'

/** `intro` is what stands under the title or the newest log entry, before any section. */
export type ZoneRole = Role | 'intro' | 'unknown' | 'stateAndNext'

/** A stretch of the file with one role. Its part holds no subheading that has a role of its own. */
export interface Zone {
  role: ZoneRole
  part: Part
  /** It lies inside some other topic, so it may speak of that topic alone. */
  isAside: boolean
}

export const UPCOMING: ZoneRole[] = ['next', 'nextSession', 'remaining', 'resume']
/** Under these, a subheading is most often one item of the list. */
export const LISTS: ZoneRole[] = [
  ...UPCOMING,
  ...(['done', 'partial', 'notDone', 'decisions', 'failedApproaches'] as const),
  ...(['questions', 'cautions', 'files'] as const),
]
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
  const zones: Zone[] = []
  const open = (role: ZoneRole, part: Part, isAside: boolean): void => {
    const zone = { role, part, isAside }
    zones.push(zone)
    zone.part = prune(part, zone, false)
  }
  const prune = (part: Part, zone: Zone, isInItem: boolean): Part => ({
    ...part,
    parts: part.parts.flatMap((child) => {
      const role = child === title ? 'intro' : roleOf(child, zone.role, isInItem)
      if (role === null) return [prune(child, zone, LISTS.includes(zone.role))]
      const isInTopic =
        zone.role === 'unknown' || zone.role === 'other' || zone.role === 'decisions'
      open(
        role,
        child,
        zone.isAside || isInItem || (isInTopic && (child.depth > 6 || zone.role !== 'unknown')),
      )
      return []
    }),
  })
  open('intro', root, false)
  return zones
}

/** Null for a subheading that stays in its parent's zone. */
function roleOf(part: Part, parent: ZoneRole, isInItem: boolean): ZoneRole | null {
  const topics = topicsOf(part.heading)
  const [topic] = topics
  if (LISTS.includes(parent)) {
    // The "Goal" or "Files" of one task belong to that task.
    if (!topic?.isWhole || (isInItem && UPCOMING.includes(parent))) return null
    return LISTS.includes(topic.role) || topic.role === 'prompt' || part.depth <= 6
      ? topic.role
      : null
  }
  const roles = topics.map(({ role }) => role)
  if (
    roles.some((role) => UPCOMING.includes(role)) &&
    roles.some((role) => STANDING.includes(role))
  ) {
    return roles.includes('done') ? 'state' : 'stateAndNext'
  }
  if (
    parent === 'intro' &&
    isLogEntry(part) &&
    (!topic || topic.role === 'date' || topic.role === 'updated')
  )
    return 'intro'
  const role = topic?.role ?? remarkRoles(part.heading).find((one) => one !== 'date')
  // "Stand" alone is a section about the state, and "Project" one about the project.
  if (role === 'updated') return 'state'
  return role ?? (parent === 'intro' || parent === 'unknown' ? 'unknown' : null)
}

function isLogEntry({ heading, depth, line }: Part): boolean {
  if (heading === '' || depth === 1 || mentions(heading, 'handoff')) return true
  return /^session \d/i.test(bareHeading(heading)) || readDate(heading, line, []) !== null
}
