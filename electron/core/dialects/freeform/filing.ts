// Gives each statement of a file its role: that of its zone, its own label or its status mark.
import { groupBy } from '../../../../shared/group-by'
import { shorten } from '../../../../shared/shorten'
import { inlineCode } from '../document/blocks'
import { bareHeading, keyOf, splitLabel } from '../document/inline'
import type { Part } from '../document/model'
import { flatten, saysNothing, type StatusItem, withDetails } from '../statements/items'
import { type Statement, statementsOf } from '../statements/statement'
import { statusOfText, type Status } from '../statements/status'
import { labelRole, splitHeading } from '../vocabulary/headings'
import { wordsOf } from '../vocabulary/find-phrases'
import { consistsOf, mentions, phrasesIn } from '../vocabulary/phrases'
import { type Role, SINGLE_VALUE_ROLES } from '../vocabulary/roles'
import { GOALS, LISTS, UPCOMING, type Zone, type ZoneRole } from './zones'

export interface Filed extends StatusItem {
  role: ZoneRole
  kind: Statement['kind']
  isAside: boolean
  /** The line of the heading or label that gave the role. */
  openedAt: number
  zone: Zone
}

/** The items that one heading or label gave one role. */
export type Passage = [Filed, ...Filed[]]

type Place = Pick<Filed, 'role' | 'isAside' | 'openedAt' | 'zone'>

const OPENING_WORDS = 4
const MAX_LISTING_LENGTH = 600

/** Where work is listed with marks for its status. */
const MIXED: ZoneRole[] = ['intro', 'state', 'stateAndNext', 'summary', 'goal']
const ROLE_OF_STATUS: Record<Status, Role> = {
  done: 'done',
  partial: 'partial',
  open: 'remaining',
  warning: 'cautions',
}

/** A mark such as ⏳ gave it its role, among work of mixed status. */
export const isFiledByMark = ({ role, openedAt, zone }: Filed): boolean =>
  openedAt === zone.part.line && role !== zone.role

export const passagesIn = (filed: Filed[]): Passage[] =>
  [...groupBy(filed, ({ role, openedAt }) => `${role} ${openedAt}`).values()] as Passage[]

/** In the file's order. */
export const fileZones = (zones: Zone[]): Filed[] =>
  zones.flatMap(fileStatements).sort((a, b) => a.line - b.line)

function fileStatements(zone: Zone): Filed[] {
  const { role, part, isAside } = zone
  const place = { role, isAside, openedAt: part.line, zone }
  const found = statementsOf(part)
  const statements = found.length === 0 && role === 'next' ? firstCommands(part) : found
  // An emoji before a section's name only decorates it.
  const isFinished =
    UPCOMING.includes(role) && statusOfText(part.heading.replace(/^\P{L}+/u, '')) === 'done'
  const stated = statedInHeading(part.heading, role, statements)
  const lead: Statement[] = stated
    ? [{ kind: 'heading', text: stated, line: part.line, status: null, children: [] }]
    : []
  const body = UPCOMING.includes(role) ? withoutPreamble(statements) : statements
  return [...lead, ...body].flatMap((one) =>
    file(one, isFinished ? { ...place, role: 'done' } : place),
  )
}

/** Where a listing is all that stands under "Next step", it is the step. */
function firstCommands({ blocks }: Part): Statement[] {
  const listing = blocks.find((block) => block.kind === 'code')
  if (!listing) return []
  const lines = listing.text.split('\n').map((line) => inlineCode(line))
  const text = shorten(lines.filter(Boolean).join(', '), MAX_LISTING_LENGTH)
  return text ? [{ kind: 'code', text, line: listing.line, status: null, children: [] }] : []
}

/** "Next: wire the importer" states an item, while "Next steps: in order" does not. */
function statedInHeading(heading: string, role: ZoneRole, below: Statement[]): string | null {
  if (!LISTS.includes(role) && !GOALS.includes(role)) return null
  const [, subject = '', mark, rest = ''] =
    /^([^(（]+?)(?:([:：])| [—–-] )(.+)$/.exec(bareHeading(heading)) ?? []
  if (labelRole(subject) !== role || consistsOf(splitHeading(rest).subject, 'filler')) return null
  if (below.length === 0) return rest.trim()
  const namesOneThing = (role.startsWith('next') || role === 'goal') && !/s$/i.test(subject.trim())
  // After a colon the heading names a task, and its subheadings only describe that.
  const steps = below.filter(({ kind }) => kind === 'step' || (kind === 'heading' && !mark))
  const namesTheList = role !== 'goal' && (steps.length > 1 || mentions(rest, 'aboutTheList'))
  return namesOneThing && !namesTheList ? rest.trim() : null
}

/** Prose above a numbered list, a checklist or a table of steps only introduces it. */
function withoutPreamble(statements: Statement[]): Statement[] {
  const listAt = statements.findIndex(
    ({ kind, children }) => kind !== 'prose' || children.length > 0,
  )
  const first = statements[listAt]
  if (!first) return statements
  const { kind } = first.kind === 'prose' ? (first.children[0] ?? first) : first
  const hasSubheadings = kind === 'heading' && statements.length - listAt > 1
  const isListOfSteps = kind === 'step' || kind === 'task' || kind === 'row' || hasSubheadings
  const isPreamble = ({ text }: Statement): boolean =>
    !/^\*\*/.test(text) && kind !== 'code' && (isListOfSteps || mentions(text, 'aboutTheList'))
  return statements.filter(
    (one, at) => at >= listAt || !(isAttribute(one) || (labelOf(one) === null && isPreamble(one))),
  )
}

function isAttribute({ text }: Statement): boolean {
  const label = splitLabel(text)?.label
  return (
    label !== undefined && mentions(label, 'attribute') && consistsOf(label, 'attribute', 'filler')
  )
}

function labelOf({ text, kind }: Statement): { role: Role; value: string } | null {
  const split = kind === 'row' ? cellsAsLabel(text) : splitLabel(text)
  const role =
    labelRole(split?.label ?? (text.length < 40 ? text : '')) ??
    (kind === 'prose' && split && namesWorkLeft(split.label) ? 'remaining' : null)
  const value = split?.value ?? ''
  // "Session:" is followed by its date, its number or what it was about.
  const isTopic =
    role === 'date' &&
    keyOf(split?.label ?? '') === 'session' &&
    wordsOf(value).length > 3 &&
    !/20\d\d/.test(value)
  return role && { role: isTopic ? 'summary' : role, value }
}

/** "Remaining importer work": the words for it stand around its topic. */
function namesWorkLeft(label: string): boolean {
  const words = wordsOf(label)
  return words.length === 3 && labelRole(`${words[0]} ${words[2]}`) === 'remaining'
}

function cellsAsLabel(row: string): { label: string; value: string } | null {
  const [label = '', ...rest] = row.split(' — ')
  return rest.length > 0 ? { label, value: rest.join(' — ') } : null
}

function file(statement: Statement, place: Place): Filed[] {
  const label = labelOf(statement)
  if (label && opensSection(label.role, statement, place.role)) {
    const isInTopic =
      place.role === 'unknown' ||
      place.role === 'other' ||
      (LISTS.includes(place.role) && GOALS.includes(label.role))
    const inner = {
      ...place,
      role: label.role,
      isAside: place.isAside || isInTopic,
      openedAt: statement.line,
    }
    if (label.value === '') return statement.children.flatMap((child) => file(child, inner))
    // "Done: 3" is a count.
    return /^\d+\W*$/.test(label.value) ? [] : asItems({ ...statement, text: label.value }, inner)
  }
  if (LISTS.includes(place.role)) return asItems(statement, place)

  const { kind, status, children } = statement
  const isMarked = MIXED.includes(place.role)
    ? status !== null
    : kind === 'task' && place.role === 'unknown'
  if (status && isMarked) {
    const role = place.role === 'unknown' && status === 'open' ? 'notDone' : ROLE_OF_STATUS[status]
    // A goal or a summary stays one when it is marked as reached.
    const asGoal = GOALS.includes(place.role) ? asItems({ ...statement, status: null }, place) : []
    return [...asGoal, ...asItems(statement, { ...place, role })]
  }
  if (place.role === 'stateAndNext' && (kind === 'step' || opensWithWorkToCome(statement)))
    return asItems(statement, { ...place, role: 'resume' })
  const below = children.flatMap((child) => file(child, place))
  if (kind === 'heading' || saysNothing(statement.text)) return below
  const own = { ...place, kind, status, text: withDetails(statement), line: statement.line }
  return [own, ...below.filter(({ role }) => role !== place.role)]
}

/** "Pending check in production: …", among sentences on how things stand. */
function opensWithWorkToCome({ text }: Statement): boolean {
  return phrasesIn(wordsOf(text).slice(0, OPENING_WORDS)).some(
    ({ name }) => name === 'next' || name === 'remaining',
  )
}

/** Whether a label such as "Next:" takes its statement out of the zone that it stands in. */
function opensSection(role: Role, { kind, children }: Statement, zone: ZoneRole): boolean {
  // "Goal: ship it. In this order:" only introduces the steps.
  if (role === 'goal' && UPCOMING.includes(zone) && children[0]?.kind === 'step') return false
  if (['other', 'section', 'archive'].includes(role) || (role === 'state' && LISTS.includes(zone)))
    return false
  if (!LISTS.includes(zone) || zone === 'resume' || zone === 'nextSession') return true
  if (SINGLE_VALUE_ROLES.includes(role))
    return role === 'branch' || role === 'head' || role === 'updated'
  if (role === zone) return kind === 'prose'
  const isProgress = (one: ZoneRole): boolean =>
    UPCOMING.includes(one) || one === 'done' || one === 'partial'
  return kind === 'prose'
    ? LISTS.includes(role)
    : kind === 'bullet' && isProgress(role) && isProgress(zone)
}

function asItems(statement: Statement, place: Place): Filed[] {
  return flatten(statement, UPCOMING.includes(place.role)).map((item) => ({
    ...item,
    ...place,
    kind: statement.kind,
    role: roleByStatus(place.role, item.status),
  }))
}

/** A ticked step is done, and an unticked item under "Done" is not. */
function roleByStatus(role: ZoneRole, status: Status | null): ZoneRole {
  const isUnfinished = UPCOMING.includes(role) || role === 'partial' || role === 'notDone'
  if (isUnfinished && status === 'done') return 'done'
  if (role === 'done' && status === 'open') return 'notDone'
  return role === 'done' && status === 'partial' ? 'partial' : role
}
