import type { HandoffContent } from '../../../shared/models/handoff'
import { plain, shorten } from './document/inline'
import { topicOf } from './freeform/goal'
import { mentions } from './vocabulary/phrases'

const MAX_HEADLINE_LENGTH = 100

type Named = Pick<HandoffContent, 'dialect' | 'title' | 'goal'>

/** What to call a handoff in a list: its goal, where the title says only "Handoff" and a date. */
export function headlineOf({ dialect, title, goal }: Named): string | null {
  const isStock =
    title === null ||
    dialect === 'session-map' ||
    (mentions(title, 'handoff') && topicOf(title) === null)
  return isStock && goal ? shorten(plain(goal), MAX_HEADLINE_LENGTH) : title
}
