import type { Item } from '../../../../shared/models/handoff'
import { fieldsOf, recordsOf } from '../document/fields'
import { keyOf, splitLabel } from '../document/inline'
import type { Block, Entry, Field, Part } from '../document/model'
import { allParts } from '../document/outline'
import { labelRole } from '../vocabulary/headings'
import { wordsOf } from '../vocabulary/find-phrases'
import { mentions, phrasesIn } from '../vocabulary/phrases'
import type { Role } from '../vocabulary/roles'
import type { Zone, ZoneRole } from './zones'

/** A labelled value whose label is known, with the zone it stands in. */
export interface Fact extends Field {
  role: Role
  zone: ZoneRole
  /** It stands where a file describes itself and the workspace, and not one piece of work. */
  isInHeader: boolean
}

const HEADER: ZoneRole[] = [
  'intro',
  'state',
  'stateAndNext',
  'context',
  'summary',
  'goal',
  'project',
  'branch',
  'head',
  'date',
  'uncommitted',
]
const SINGLE_VALUES: ZoneRole[] = ['date', 'updated', 'branch', 'head', 'commit']

export const isHeader = ({ role, isAside }: Zone): boolean => HEADER.includes(role) && !isAside

export function factsOf(frontMatter: Field[], zones: Zone[]): Fact[] {
  const known = (fields: Field[], zone: ZoneRole, isInHeader: boolean): Fact[] =>
    fields.flatMap((field) => {
      // "Branch / HEAD: main @ 1a2b3c4" has two labels.
      const roles = new Set([
        labelRole(field.key) ?? (namesBranch(field) ? 'branch' : null),
        ...(/^branch (?:head|commit)$/.test(field.key) ? (['branch', 'head'] as const) : []),
      ])
      return [...roles].flatMap((role) =>
        role && field.value ? [{ ...field, role, zone, isInHeader }] : [],
      )
    })
  return [
    ...known(frontMatter, 'intro', true),
    ...zones.flatMap((zone) => known(fieldsOfZone(zone), zone.role, isHeader(zone))),
  ]
}

/** "Working branch for the importer: `feat/tides`". The value must look like one, and not like a file. */
function namesBranch({ key, value }: Field): boolean {
  const words = wordsOf(key)
  return (
    /^\W{0,4}(?:[\w.-]+\/[\w./-]+|main|master)(?:`|$)/.test(value) &&
    !/^\W*\S+\.[a-z]{1,4}(?:`|$)/.test(value) &&
    phrasesIn(words).some(({ name }) => name === 'branch') &&
    !mentions(key, 'notCurrent')
  )
}

function fieldsOfZone({ role, part }: Zone): Field[] {
  const lines = linesOf(part)
  const [first] = lines
  // A heading such as "Branch" is the label of the line below it.
  const headed =
    first &&
    (SINGLE_VALUES.includes(labelRole(part.heading) ?? role) ||
      namesBranch({ ...first, key: part.key, value: first.text }))
      ? [{ key: part.key, value: first.text, line: first.line }]
      : []
  const fields = allParts(part).flatMap((one) => {
    const records = recordsOf(one)
    const isColumnTable =
      records.length === 1 && records[0]?.every(({ key }) => labelRole(key)) === true
    return isColumnTable || (records.length === 1 && records.flat().length > 2)
      ? [...records.flat(), ...fieldsOf(one)]
      : fieldsOf(one)
  })
  // A label that ends its line has its value on the next.
  const filled = fields.map((field) => {
    const below = field.value === '' && lines.find(({ line }) => line > field.line)?.text
    return below && !/\s/.test(below) ? { ...field, value: below } : field
  })
  return [...allParts(part).flatMap(fieldInHeading), ...filled, ...headed]
}

/** "Last commit: 1a2b3c4", set as a heading. */
function fieldInHeading({ heading, line }: Part): Field[] {
  const { label = '', value = '' } = splitLabel(heading) ?? {}
  const role = labelRole(label)
  return role === 'branch' || role === 'head' || role === 'date'
    ? [{ key: keyOf(label), value, line }]
    : []
}

/** The lines of text in a part and the parts below it. Listings count only by their first line. */
export function linesOf(part: Part): Item[] {
  return allParts(part).flatMap(({ blocks }) => blocks.flatMap(linesOfBlock))
}

const linesOfEntry = (entry: Entry): Item[] => [entry, ...entry.children.flatMap(linesOfEntry)]

function linesOfBlock(block: Block): Item[] {
  switch (block.kind) {
    case 'paragraph':
      return block.lines
    case 'list':
      return block.entries.flatMap(linesOfEntry)
    case 'code':
      return [{ text: block.text.split('\n', 1).join(''), line: block.line }]
    default:
      return []
  }
}
