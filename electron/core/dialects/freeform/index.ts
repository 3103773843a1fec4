import type { Dialect } from '../dialect'
import { fieldsOf, findField } from '../document/fields'
import { plain } from '../document/inline'
import { itemsOf } from '../document/items'
import { allParts, findPart } from '../document/outline'
import { readDate } from '../values/dates'
import { branchIn, commitIn } from '../values/git'

export const freeform: Dialect = {
  id: 'freeform',
  recognises: () => true,
  read({ root, frontMatter }) {
    const fields = [...frontMatter, ...allParts(root).slice(0, 3).flatMap(fieldsOf)]
    const date = findField(fields, 'date', 'created', 'generated', 'last updated')
    const warnings: string[] = []
    return {
      title: plain(root.parts[0]?.heading ?? '') || null,
      ...(date && readDate(date.value, date.line, warnings)),
      branch: branchIn(findField(fields, 'branch')?.value ?? ''),
      commit: commitIn(findField(fields, 'commit', 'git commit', 'head')?.value ?? ''),
      goal: itemsOf(findPart(root, 'goal', 'current task', 'summary'))[0]?.text ?? null,
      nextSteps: itemsOf(findPart(root, 'next step', 'next steps', 'next action')),
      done: itemsOf(findPart(root, 'done', 'completed', 'what was done')),
      warnings,
    }
  },
}
