import type { Item } from '../../../../shared/models/handoff'
import type { Dialect } from '../dialect'
import { withLabel, withoutLabels } from '../document/compose'
import { fieldsOf, findField, recordsOf } from '../document/fields'
import { bareHeading, fold, plain } from '../document/inline'
import type { Field, HandoffDocument, Part } from '../document/model'
import { allParts, findPart } from '../document/outline'
import { itemsOf } from '../statements/items'
import { newestOf, readDate } from '../values/dates'
import { branchIn, commitIn } from '../values/git'
import { LABELS, NOT_RECORDED } from './labels'
import { memoriesOf } from './memories'

type Kind = 'session' | 'memory' | 'memories' | 'index'

const NOT_A_SESSION: Record<Kind, string | null> = {
  session: null,
  memories: null,
  memory: 'The file is one memory of a bundle, and is read with its session.',
  index: 'The file is the index of a memory bank.',
}

const LISTED_SECTIONS = ['thoughts', 'memories', 'architecture decisions', 'discovered packages']

const titleOf = ({ root }: HandoffDocument): Part => root.parts[0] ?? root

/** A problem statement may run to several paragraphs, so the fields are looked for below it too. */
function headerOf(doc: HandoffDocument): Field[] {
  return doc.isJson ? doc.frontMatter : allParts(doc.root).slice(0, 2).flatMap(fieldsOf)
}

function kindOf(doc: HandoffDocument): Kind | null {
  const has = (...keys: string[]): boolean => Boolean(findPart(doc.root, ...keys))
  const header = headerOf(doc)
  if (findField(header, 'memory id') && has('content')) return 'memory'
  if (findField(header, 'session id')) {
    const hasProblem =
      has('problem', 'problem statement') ||
      /^(?:general|coding)$/i.test(findField(header, 'type')?.value ?? '')
    return hasProblem && has('success criteria', 'thoughts', 'memories') ? 'session' : null
  }
  if (has('session registry') && has('active sessions')) return 'index'
  const columns = doc.isJson ? (recordsOf(doc.root)[0] ?? []).map(({ key }) => key) : []
  const isMemoryList = ['content', 'confidence', 'session id'].every((key) => columns.includes(key))
  return isMemoryList || titleOf(doc).key === 'exported memories' ? 'memories' : null
}

export const bundle: Dialect = {
  id: 'bundle',
  recognises: (doc) => kindOf(doc) !== null,
  whyNotHandoff: (doc) => NOT_A_SESSION[kindOf(doc) ?? 'session'],
  read(doc, companions) {
    const kind = kindOf(doc)
    const header = headerOf(doc)
    const value = (key: string): string => findField(header, key)?.value ?? ''
    const items = (...keys: string[]): Item[] => itemsOf(findPart(doc.root, ...keys))
    const problem = items('problem statement', 'problem')
      .map(({ text }) => text)
      .join(' ')
    const title = (doc.isJson ? problem : plain(titleOf(doc).heading)) || null
    const memories = {
      session: sectionOf(doc, 'memories'),
      memories: doc.isJson ? doc.root : titleOf(doc),
    }
    // JSON has the state as one string, which cannot be told apart again.
    const state = doc.isJson ? [] : items('current state')
    const risks = items('unresolved risks')
    const warnings: string[] = []
    // `Updated` is not refreshed by later changes, so the newest time anywhere in the file counts.
    const times = [
      ...header,
      ...allParts(doc.root).flatMap((part) => [...fieldsOf(part), ...recordsOf(part).flat()]),
    ]
      .filter(({ key }) => /^(?:created|updated)(?: at)?$/.test(key))
      .map((field) => readDate(field.value, field.line, warnings))
    return {
      title,
      ...newestOf(times),
      branch: branchIn(value('branch')),
      commit: commitIn(value('head')),
      goal: kind === 'session' ? problem || title : null,
      nextSteps: items('next action'),
      done: items('completed work'),
      files: items('changed modules'),
      partial: withLabel(LABELS.partial, state),
      notDone: withLabel(LABELS.notDone, state),
      questions: withLabel(LABELS.questions, risks),
      failedApproaches: withLabel(LABELS.failedApproaches, risks),
      cautions: [...items('constraints'), ...withoutLabels(Object.values(LABELS), risks)],
      // Memories are the session's conclusions, which a reader should not have to reach again.
      decisions: [
        ...decisionsOf(sectionOf(doc, 'architecture decisions')),
        ...memoriesOf(
          kind === 'memories' ? memories.memories : memories.session,
          value('session id'),
          companions,
        ),
        ...(kind === 'memory' ? items('content') : []),
      ],
      warnings,
    }
  },
}

/** Each entry of a section has a heading and an ID, whatever the heading's level. */
function sectionOf({ root }: HandoffDocument, key: string): Part | undefined {
  const parts = allParts(root)
  const at = parts.findIndex((part) => part.key === key)
  const section = parts[at]
  const below = parts.slice(at + 1)
  const end = below.findIndex((part) => LISTED_SECTIONS.includes(part.key))
  const entries = below
    .slice(0, end === -1 ? undefined : end)
    .filter((part) => findField(fieldsOf(part), 'id'))
  return section && { ...section, parts: entries }
}

/** A session file has a subheading for each decision, JSON an object, and an export a bullet. */
function decisionsOf(part: Part | undefined): Item[] {
  if (!part) return []
  const describe = (title: string, fields: Field[], line: number): Item => {
    const value = (key: string): string =>
      fields.find((field) => field.key === key && field.value !== NOT_RECORDED)?.value ?? ''
    const chosen = value('chosen option')
    const repeatsChoice = fold(chosen).startsWith(fold(title))
    const choice = [repeatsChoice ? '' : title, chosen].filter(Boolean).join(': ')
    return { text: [choice, value('rationale')].filter(Boolean).join(' — '), line }
  }
  return [
    ...itemsOf({ ...part, parts: [], blocks: part.blocks.filter(({ kind }) => kind === 'list') }),
    ...recordsOf(part).map((row) =>
      describe(findField(row, 'decision title')?.value ?? '', row, row[0]?.line ?? part.line),
    ),
    ...part.parts.map((one) => describe(bareHeading(one.heading), fieldsOf(one), one.line)),
  ]
}
