import { type Item, Section } from '../../../shared/models/handoff'
import { settledState } from '../dialects/session-map/read'
import type { Subject } from './subject'

export interface PlacedItem extends Item {
  section: Section
}

/** Everything that the handoff claims, in the order of the file. */
export function itemsOf({ content, path, text }: Subject): PlacedItem[] {
  const done = content.dialect === 'session-map' ? settledState(path, text) : content.done
  const lists = { ...content, done }
  return Section.options
    .flatMap((section) => lists[section].map(({ text, line }) => ({ text, line, section })))
    .sort((a, b) => a.line - b.line)
}
