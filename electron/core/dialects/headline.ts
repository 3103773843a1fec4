import type { DialectId, HandoffContent } from '../../../shared/models/handoff'
import { shorten } from '../../../shared/shorten'
import { plain } from './document/inline'
import { consistsOf } from './vocabulary/phrases'

const MAX_HEADLINE_LENGTH = 100
/** Every file of these dialects has the same title, but for a date or the project's name. */
const FIXED_TITLES: DialectId[] = ['digest', 'notes', 'session-map']

type Named = Pick<HandoffContent, 'dialect' | 'title' | 'goal'>

/** What to call a handoff in a list: its goal, where the title says only "Handoff" and a date. */
export function headlineOf({ dialect, title, goal }: Named): string | null {
  const isStock =
    title === null || FIXED_TITLES.includes(dialect) || consistsOf(title, 'handoff', 'filler')
  return isStock && goal ? shorten(plain(goal), MAX_HEADLINE_LENGTH) : title
}
