// Skills that write a fixed shape. The vocabulary reads most of it; this is what it cannot know.
import type { Found } from '../dialect'
import { findField } from '../document/fields'
import type { HandoffDocument } from '../document/model'
import { findPart } from '../document/outline'
import { itemsOf } from '../statements/items'
import { type Fact, linesOf } from './facts'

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

export function readFamily(doc: HandoffDocument): Found {
  return [gsdMarkdown, gsdJson].find(({ recognises }) => recognises(doc))?.read(doc) ?? {}
}

/** The "Recent Commits" of session-handoff are the output of `git log`, so the first was HEAD. */
export function familyFacts({ root }: HandoffDocument): Fact[] {
  const log = findPart(root, 'session metadata') && findPart(root, 'recent commits')
  return (log ? linesOf(log) : []).slice(0, 1).map(({ text, line }) => ({
    role: 'head',
    key: 'head',
    value: text,
    line,
    zone: 'state',
    isInHeader: true,
  }))
}
