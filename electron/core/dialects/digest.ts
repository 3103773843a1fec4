import type { Item } from '../../../shared/models/handoff'
import type { Dialect } from './dialect'
import { fieldsOf, findField } from './document/fields'
import { plain } from './document/inline'
import { itemsOf } from './document/items'
import type { Part } from './document/model'
import { allParts, findPart } from './document/outline'
import { readDate } from './values/dates'
import { branchIn, commitIn, statusPath } from './values/git'

const titleOf = (root: Part): Part | undefined =>
  allParts(root).find(({ key }) => /^handoff .*\d/.test(key))

export const digest: Dialect = {
  id: 'digest',
  recognises({ root }) {
    const title = titleOf(root)
    return Boolean(title && findField(fieldsOf(title), 'head') && findPart(root, 'digest', 'done'))
  },
  read({ root }) {
    const title = titleOf(root) ?? root
    const fields = fieldsOf(title)
    const value = (key: string): string => findField(fields, key)?.value ?? ''
    const items = (...keys: string[]): Item[] => itemsOf(findPart(root, ...keys))
    const warnings: string[] = []
    return {
      title: plain(title.heading),
      ...readDate(title.heading, title.line, warnings),
      statedProject: plain(value('project')) || null,
      branch: branchIn(value('branch')),
      commit: commitIn(value('head')),
      uncommitted: itemsOf({ ...title, parts: [] }).flatMap(({ text }) => statusPath(text) ?? []),
      goal: items('goal')[0]?.text ?? null,
      nextSteps: items('next step'),
      done: items('done'),
      partial: items('partial'),
      notDone: items('not done'),
      files: items('files to know'),
      decisions: items('key decisions'),
      failedApproaches: items('failed approaches'),
      questions: items('open questions blockers'),
      warnings,
    }
  },
}
