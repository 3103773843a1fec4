import { type Item, Section } from '../../../../shared/models/handoff'
import type { Dialect, Found } from '../dialect'
import { fieldsOf, findField } from '../document/fields'
import { plain } from '../document/inline'
import type { Part } from '../document/model'
import { allParts, findPart, newPart } from '../document/outline'
import { readBody } from '../freeform/body'
import { itemsOf } from '../statements/items'
import { readDate } from '../values/dates'
import { branchIn, commitIn, statusPath } from '../values/git'
import { BY_BATON, HEADINGS } from './headings'
import { hasPlaceholderNotes } from './traits'

const NOTES = 'notes from this session'
const ROOT_COMMENT = /^ {0,8}<!-- HANDOFF_ROOT: (.{1,1000}) in_git=\d -->/im

const partStarting = (parts: Part[], word: string): Part | undefined =>
  parts.find(({ key }) => `${key} `.startsWith(`${word} `))

const titleOf = (root: Part): Part | undefined =>
  allParts(root).find(({ heading }) => /session handoff \(auto-generated\)/i.test(heading))

export const notes: Dialect = {
  id: 'notes',
  recognises({ root, text }) {
    const signs = [titleOf(root), findPart(root, NOTES), partStarting(allParts(root), 'repo')]
    const [hasTitle, hasNotes, hasRepo] = signs.map(Boolean)
    if (hasTitle) return Boolean(hasNotes || hasRepo)
    return Boolean(hasNotes) && ROOT_COMMENT.test(text)
  },
  read({ root, text }) {
    const title = titleOf(root) ?? root
    const notesPart = findPart(root, NOTES)
    const snapshot = allParts(root).filter(({ line }) => line < (notesPart?.line ?? Infinity))
    const repo = partStarting(snapshot, 'repo')
    const git = repo ? fieldsOf(repo) : []
    const generated = findField(fieldsOf(title), 'generated')
    const isPlaceholder = hasPlaceholderNotes(text)
    const body: Found = notesPart && !isPlaceholder ? readNotes(notesOf(root, notesPart), text) : {}
    const warnings = isPlaceholder
      ? ['The Notes are still the placeholder: the session ended without writing them.']
      : (body.warnings ?? [])
    const standing = itemsOf(partStarting(snapshot, 'pinned'), partStarting(snapshot, 'rules'))
    return {
      ...body,
      title: plain(title.heading) || null,
      ...(generated && readDate(generated.value, generated.line, warnings)),
      branch: branchIn(findField(git, 'branch')?.value ?? ''),
      commit: commitIn(findField(git, 'head')?.value ?? ''),
      statedProject:
        ROOT_COMMENT.exec(text)?.[1] ?? /:\s*(\S.*)/.exec(plain(repo?.heading ?? ''))?.[1] ?? null,
      uncommitted: uncommittedOf(partStarting(snapshot, 'working tree')),
      cautions: [...standing, ...(body.cautions ?? [])],
      warnings,
    }
  },
}

/** Headings are free, except in Baton's own Notes, where no item's wording moves it to another list. */
function readNotes(notes: Part, text: string): Found {
  const own: string[] = Object.values(HEADINGS)
  const parts = allParts(notes).slice(1)
  if (
    !BY_BATON.test(text) ||
    parts.length === 0 ||
    !parts.every(({ heading }) => own.includes(heading))
  )
    return readBody(notes)
  const items = (heading: string): Item[] =>
    itemsOf(...parts.filter((part) => part.heading === heading))
  return {
    ...Object.fromEntries(Section.options.map((section) => [section, items(HEADINGS[section])])),
    goal:
      items(HEADINGS.goal)
        .map((item) => item.text)
        .join(' ') || null,
  }
}

/** The Notes run to the end of the file, whatever the level of their headings. */
function notesOf(root: Part, notesPart: Part): Part {
  const after = (part: Part): Part[] =>
    part.line > notesPart.line ? [part] : part.parts.flatMap(after)
  return { ...newPart('', 0, notesPart.line, notesPart.blocks), parts: after(root) }
}

function uncommittedOf(tree: Part | undefined): string[] | null {
  if (!tree) return null
  const lines = tree.blocks.flatMap((block) =>
    block.kind === 'code' ? block.text.split('\n') : [],
  )
  return lines.flatMap((line) => statusPath(line) ?? [])
}
