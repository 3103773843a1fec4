import { shorten } from '../../../../shared/shorten'
import type { Dialect } from '../dialect'
import { findField } from '../document/fields'
import { plain } from '../document/inline'
import type { Field, HandoffDocument, Part } from '../document/model'
import { newPart } from '../document/outline'
import { readPeople } from '../values/people'
import type { Role } from '../vocabulary/roles'
import { bodyOf } from './body'
import { currentOf } from './current'
import { dateOf } from './date'
import { factsOf } from './facts'
import { familyFacts, readFamily } from './families'
import { gitOf } from './git'
import { titleOf, type Zone, zonesOf } from './zones'

const MAX_TITLE_LENGTH = 200
/** Below this much of a log's older entries, a branch, commit or date is one of theirs. */
const MAX_LINES_BEHIND = 200

export const freeform: Dialect = {
  id: 'freeform',
  recognises: () => true,
  read(doc) {
    const root = currentOf(doc.root)
    const allZones = zonesOf(root)
    const zones = allZones.filter(({ linesBehind }) => linesBehind < MAX_LINES_BEHIND)
    const facts = [...factsOf(doc.frontMatter, zones), ...familyFacts(doc)]
    const stated = (wanted: Role): string | undefined =>
      facts.find(({ role, zone }) => role === wanted && (zone === 'intro' || zone === 'state'))
        ?.value
    const heading = doc.isJson ? undefined : titleOf(root)?.heading
    const title = plain(heading ?? findField(doc.frontMatter, 'title', 'topic')?.value ?? '')
    const body = bodyOf([...frontZonesOf(doc), ...allZones], doc.path)
    const warnings = [...body.warnings]
    return {
      title: shorten(title, MAX_TITLE_LENGTH) || null,
      ...dateOf(facts, zones, doc.path, warnings),
      ...gitOf(facts, zones),
      ...readPeople(stated('author'), stated('recipient')),
      statedProject: projectIn(stated('project') ?? ''),
      ...body,
      ...readFamily(doc),
      warnings,
    }
  },
}

/** `topic: card-renewal` names the file, and must not outrank a goal that is stated. */
const isSlug = ({ key, value }: Field): boolean => /^topic$/i.test(key) && /^[\w.-]+$/.test(value)

/** Front matter may hold a goal or next steps. */
function frontZonesOf({ isJson, frontMatter }: HandoffDocument): Zone[] {
  const fields = isJson ? [] : frontMatter.filter((field) => !isSlug(field))
  return zonesOf(asParts(fields)).filter(
    ({ role }) => role !== 'state' && role !== 'intro' && role !== 'unknown',
  )
}

/** Each key is read as a heading over its values. */
function asParts(frontMatter: Field[]): Part {
  const parts = frontMatter.map(({ key, value, line }) => {
    const entries = value.split('\n').map((text) => ({ text, line, checked: null, children: [] }))
    return newPart(key, 2, line, [{ kind: 'list', entries, ordered: false }])
  })
  return { ...newPart('', 0, 1), parts }
}

/** A path or name, without the remark after it. */
function projectIn(value: string): string | null {
  return (
    (/^`([^`]+)`/.exec(value)?.[1] ??
      plain(value)
        .split(/ [(（—–·|]/, 1)
        .join('')
        .replace(/^<(.+)>$/, '$1')) ||
    null
  )
}
