// Skills that write a fixed shape. The vocabulary reads most of it; this is what it cannot know.
import type { Found } from '../dialect'
import { findField } from '../document/fields'
import type { HandoffDocument } from '../document/model'
import { findPart } from '../document/outline'
import { itemsOf } from '../statements/items'
import { commitIn } from '../values/git'
import { linesOf } from './facts'

interface Family {
  recognises: (doc: HandoffDocument) => boolean
  read: (doc: HandoffDocument) => Found
}

const goalIfAny = (goal: string | undefined): Found => (goal ? { goal } : {})

const gsdMarkdown: Family = {
  recognises: ({ frontMatter, root }) =>
    Boolean(findField(frontMatter, 'phase', 'total tasks') && findPart(root, 'current state')),
  read: ({ root }) => goalIfAny(itemsOf(findPart(root, 'current state'))[0]?.text),
}

const gsdJson: Family = {
  recognises: ({ isJson, root }) => isJson && Boolean(findPart(root, 'phase name')),
  read: ({ frontMatter }) => goalIfAny(findField(frontMatter, 'phase name')?.value),
}

/** Its "Recent Commits" are the output of `git log`, so the first was HEAD. */
const sessionHandoff: Family = {
  recognises: ({ root }) =>
    Boolean(findPart(root, 'session metadata') && findPart(root, 'recent commits')),
  read({ root }) {
    const log = findPart(root, 'recent commits')
    const commit = log && commitIn(linesOf(log)[0]?.text ?? '')
    return commit ? { commit } : {}
  },
}

export function readFamily(doc: HandoffDocument): Found {
  return (
    [gsdMarkdown, gsdJson, sessionHandoff].find(({ recognises }) => recognises(doc))?.read(doc) ??
    {}
  )
}
