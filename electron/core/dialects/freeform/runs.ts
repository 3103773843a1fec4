// Cuts a file into its paragraphs and lists, and says what the place of each suggests.
import type { Part } from '../document/model'
import { allParts } from '../document/outline'
import { atLeast, cluesIf } from './choose'
import { type Filed, isFiledByMark, type Passage, passagesIn } from './filing'
import { headingClues, listsIn } from './wording-clues'
import { GOALS, UPCOMING, type Zone, type ZoneRole } from './zones'

/** A paragraph, or the items of one list. */
export interface Run {
  items: Passage
  /** All that its heading or label covers. */
  passage: Passage
  clues: string[]
}

const MAX_RUNS_ABOVE = 6
/** The clue of a run far down its passage, where only a first list or an announcement still counts. */
export const LATE = `runs above ≥ ${MAX_RUNS_ABOVE}`

const familyOf = (role: ZoneRole): string =>
  UPCOMING.includes(role)
    ? 'upcoming'
    : GOALS.includes(role)
      ? 'goals'
      : role === 'intro'
        ? role
        : 'other'

const isList = ([{ kind }]: Passage): boolean => kind !== 'prose'

export const titleZoneOf = (zones: Zone[]): Zone | undefined =>
  zones.find(({ role, part }) => role === 'intro' && part.heading !== '')

/** In the file's order. */
export function runsOf(filed: Filed[], zones: Zone[]): Run[] {
  const ages = agesOf(zones)
  const ofZone = new Map(
    zones.map((zone, at) => [zone, [...zoneClues(zone, zones), ...(ages[at] ?? [])]]),
  )
  const places = new Map(filed.map((one, at) => [one, at]))
  const lastLine = filed.at(-1)?.line ?? 1
  const doneLine = filed.find(({ role }) => role === 'done')?.line ?? Infinity
  const passagesAbove = new Map<ZoneRole, number>()

  const runs = passagesIn(filed).flatMap((passage) => {
    const [{ role, zone }] = passage
    const nth = passagesAbove.get(role) ?? 0
    passagesAbove.set(role, nth + 1)
    return splitPassage(passage).map(({ items, part }, at, all): Run => {
      const [{ line }] = items
      const firstList = all.findIndex((one) => isList(one.items))
      const clues = [
        ...(ofZone.get(zone) ?? []),
        ...itemClues(items, at, firstList),
        ...atLeast('passages of its role above', nth, 1, 2, 4),
        ...atLeast(`${familyOf(role)}: passages above`, nth, 1),
        ...atLeast('statements above', places.get(items[0]) ?? 0, 1, 3, 8, 20, 50, 120, 300),
        ...atLeast('share of the file above', line / lastLine, 0.25, 0.5, 0.75, 0.9),
        ...cluesIf({
          'below finished work': line > doneLine,
          [`${familyOf(role)}: no finished work in the file`]: doneLine === Infinity,
        }),
        ...(part === zone.part ? [] : subheadingClues(part, zone)),
      ]
      return { items, passage, clues }
    })
  })
  return runs.sort((a, b) => a.items[0].line - b.items[0].line)
}

/** Each run comes with the part that it stands in. A subheading that is an item stands above its own. */
function splitPassage(passage: Passage): { items: Passage; part: Part }[] {
  const { zone } = passage[0]
  const parts = allParts(zone.part)
  const runs: { items: Passage; part: Part }[] = []
  for (const one of passage) {
    const part = parts.findLast(({ line }) => line < one.line) ?? zone.part
    const last = runs.at(-1)
    const isSameList =
      last?.items[0].kind === one.kind &&
      isList(last.items) &&
      (last.part === part || parts.some(({ line }) => line === one.line))
    if (isSameList) last.items.push(one)
    else runs.push({ items: [one], part })
  }
  return runs
}

function zoneClues(zone: Zone, zones: Zone[]): string[] {
  const { role, part, outer, linesBehind } = zone
  const title = titleZoneOf(zones)
  const isUnnamed = role === 'intro' || role === 'unknown'
  const said = (name: string, above?: Zone): string[] =>
    listsIn(above?.part.heading ?? '').map((list) => `${name} has ${list}`)
  return [
    `in ${role}`,
    `inside ${outer?.role ?? 'nothing'}`,
    `depth ${Math.min(part.depth, 7)}`,
    ...atLeast('sections below', zones.length - 1 - zones.indexOf(zone), 1, 3),
    ...(outer && outer.role !== 'intro'
      ? [zones[zones.indexOf(zone) - 1] === outer ? 'first subsection' : 'later subsection']
      : []),
    ...atLeast('sections above', zones.indexOf(zone), 2, 3, 4, 6, 10, 20, 40),
    ...atLeast('lines of older entries above', linesBehind, 1, 50, 200),
    ...(zone === title || part.heading === ''
      ? ['under the title']
      : headingClues('heading', part.heading)),
    ...(outer === title ? [] : said('outer heading', outer)),
    ...(isUnnamed && (zone === title || outer === title) ? said('title', title) : []),
  ]
}

/** For each zone, whether the last date in a heading above it is the newest of them. */
function agesOf(zones: Zone[]): string[][] {
  const days = zones.map(({ part }) => /20\d\d-\d\d-\d\d/.exec(part.heading)?.[0] ?? '')
  const newest = days.reduce((latest, day) => (day > latest ? day : latest), '')
  if (new Set(days).size < 3) return []
  let above = ''
  return days.map((day) => {
    above = day || above
    return [
      above === ''
        ? 'above every date'
        : above === newest
          ? 'under the newest date'
          : 'under an older date',
    ]
  })
}

const subheadingClues = (part: Part, zone: Zone): string[] => [
  zone.part.parts[0] === part ? 'under the first subheading' : 'under a later subheading',
  ...headingClues('subheading', part.heading),
]

function itemClues(items: Passage, runsAbove: number, firstList: number): string[] {
  const [{ role, kind, status, line, openedAt, isAside, zone }] = items
  const family = familyOf(role)
  const source = isFiledByMark(items[0])
    ? 'mark'
    : openedAt === zone.part.line
      ? 'heading'
      : 'label'
  return [
    `${role} by its ${source}`,
    `kind ${kind}`,
    `${family}: kind ${kind}`,
    `status ${status}`,
    ...atLeast('items', items.length, 2, 4, 9),
    ...atLeast('runs above', runsAbove, 1, 2, 4, MAX_RUNS_ABOVE),
    ...atLeast(`${family}: runs above`, runsAbove, 1, 2),
    ...atLeast('lines from its heading', line - zone.part.line, 8, 25, 100, 500),
    ...cluesIf({
      aside: isAside,
      'is the heading': line === zone.part.line,
      'first list': runsAbove === firstList,
      [`${family}: first list`]: runsAbove === firstList,
      'above a list': runsAbove < firstList,
      [`${family}: above a list`]: runsAbove < firstList,
    }),
  ]
}
