import { type Item, Section } from '../../../shared/models/handoff'
import type { ClaimSection } from '../../../shared/models/validation'
import { doneStatements } from '../dialects'
import { unlistedItems } from '../dialects/unlisted'
import { referencesOf } from './references'
import type { Subject } from './subject'

export interface PlacedItem extends Item {
  section: ClaimSection
}

/** Everything that the handoff claims, in the order of the file. */
export function itemsOf(subject: Subject): PlacedItem[] {
  const { content, path, text } = subject
  const lists = { ...content, done: doneStatements(content, path, text) }
  const listed = Section.options.flatMap((section) =>
    lists[section].map(({ text, line }): PlacedItem => ({ text, line, section })),
  )
  // The branch, the commit and the project are the base, and no claims about it.
  const headerValues = [content.branch, content.statedProject]
  const namesSomething = (item: Item): boolean =>
    referencesOf(item.text).some(
      (name) =>
        !headerValues.includes(name.written) &&
        (name.kind === 'path' ? /\.\w+$/.test(name.path) : name.kind !== 'branch') &&
        (name.kind === 'symbol' ? name.isCode : name.kind !== 'commit'),
    )
  const unlisted = unlistedItems(subject, listed)
    .filter((item) => !item.isFrame || namesSomething(item))
    .map(({ text, line, isEarlier }): PlacedItem => ({
      text,
      line,
      section: isEarlier ? 'earlier' : 'other',
    }))
  return [...listed, ...unlisted].sort((a, b) => a.line - b.line)
}
