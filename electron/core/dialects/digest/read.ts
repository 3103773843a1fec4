import type { Item } from '../../../../shared/models/handoff'
import type { Dialect } from '../dialect'
import { fieldsOf, findField } from '../document/fields'
import { plain } from '../document/inline'
import type { Field, Part } from '../document/model'
import { allParts, findPart, findPartsStarting } from '../document/outline'
import { itemsOf } from '../statements/items'
import { readDate } from '../values/dates'
import { branchIn, commitIn, statusPath } from '../values/git'
import { labelRole } from '../vocabulary/headings'

const titleOf = (root: Part): Part | undefined =>
  allParts(root).find(({ key }) => /^handoff .*\d/.test(key))

export const digest: Dialect = {
  id: 'digest',
  recognises({ root }) {
    const title = titleOf(root)
    if (!title) return false
    const hasField = (...keys: string[]): boolean => Boolean(findField(fieldsOf(title), ...keys))
    const hasPart = (...keys: string[]): boolean => Boolean(findPart(root, ...keys))
    // Outside git there may be no HEAD.
    if (hasPart('digest')) return hasField('head') || hasPart('appendix')
    // Freeform files have a HEAD and a "Done" too, so the old layout needs one more sign.
    const hasOwnNames =
      hasPart('partial', 'files to know') || (hasField('project') && hasField('working tree'))
    return hasField('head') && hasPart('done') && hasOwnNames
  },
  read({ root }) {
    const title = titleOf(root) ?? root
    const fields = fieldsOf(title)
    const value = (key: string): string => findField(fields, key)?.value ?? ''
    const items = (...keys: string[]): Item[] =>
      itemsOf(...findPartsStarting(root, ...keys).map(withoutSections))
    const warnings: string[] = []
    return {
      title: plain(title.heading),
      ...readDate(title.heading, title.line, warnings),
      statedProject: plain(value('project')) || null,
      branch: branchIn(value('branch')),
      commit: commitIn(value('head')),
      uncommitted: uncommittedOf(title, findField(fields, 'working tree')),
      goal:
        items('goal')
          .map(({ text }) => text)
          .join(' ') || null,
      nextSteps: items('next step', 'next steps'),
      done: items('done'),
      partial: items('partial'),
      notDone: items('not done'),
      files: items('files to know'),
      decisions: items('key decisions', 'decisions'),
      failedApproaches: items('failed approaches'),
      questions: items('open questions', 'blockers'),
      cautions: items('cautions', 'gotchas'),
      warnings,
    }
  },
}

/** Where headings are bold or plain lines, one section can end up inside the one before it. */
const withoutSections = (part: Part): Part => ({
  ...part,
  parts: part.parts.filter(({ key }) => labelRole(key) === null),
})

/** Null when the tree is called dirty but no file is listed. */
function uncommittedOf(title: Part, tree: Field | undefined): string[] | null {
  const paths = title.blocks
    .flatMap((block) => (block.kind === 'list' ? block.entries : []))
    .flatMap((entry) => [entry, ...entry.children])
    .flatMap(({ text }) => statusPath(text) ?? [])
  return paths.length > 0 || /^clean/i.test(plain(tree?.value ?? '')) ? paths : null
}
