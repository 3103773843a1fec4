import { type Item, Section } from '../../../shared/models/handoff'
import { doneStatements } from '../dialects'
import type { Subject } from './subject'

export interface PlacedItem extends Item {
  section: Section
}

/** Everything that the handoff claims, in the order of the file. */
export function itemsOf({ content, path, text }: Subject): PlacedItem[] {
  const done = doneStatements(content, path, text)
  const lists = { ...content, done }
  return Section.options
    .flatMap((section) => lists[section].map(({ text, line }) => ({ text, line, section })))
    .sort((a, b) => a.line - b.line)
}
