// What a handoff says besides the items of its lists, so that all of it can be checked.
import { groupBy } from '../../../shared/group-by'
import type { HandoffContent, Item } from '../../../shared/models/handoff'
import { splitLabel } from './document/inline'
import type { Part } from './document/model'
import { allParts } from './document/outline'
import { parseDocument } from './document/parse'
import { currentOf } from './freeform/current'
import { saysNothing } from './statements/items'
import { type Statement, statementsOf, withNested } from './statements/statement'
import { statusPath } from './values/git'
import { labelRole } from './vocabulary/headings'
import { SINGLE_VALUE_ROLES } from './vocabulary/roles'

export interface UnlistedItem extends Item {
  /** It stands in an older entry of a running log, or in an archived handoff. */
  isEarlier: boolean
  /** A heading, a lead-in, a listing or a header's field. It states nothing unless it names something. */
  isFrame: boolean
}

const CODE_SPAN = /`[^`]+`/g
/** An item with its details can reach this far below its first line. */
const MAX_ITEM_LINES = 200

/** Every paragraph, list entry, row and heading that none of the `listed` items holds. */
export function unlistedItems(
  { path, text, content }: { path: string; text: string; content: HandoffContent },
  listed: readonly Item[],
): UnlistedItem[] {
  const { root } = parseDocument(path, text)
  const current = new Set(allParts(currentOf(root)).map(({ line }) => line))
  const listedAt = groupBy(listed, ({ line }) => line)
  const isListed = (item: Item): boolean => {
    // A list's item may have lost its label, or be only a part of its paragraph.
    const own = listedAt.get(item.line)?.map((one) => one.text)
    if (own) return (item.text.match(CODE_SPAN) ?? []).every((span) => own.join().includes(span))
    return listed.some(
      ({ line, text: whole }) =>
        line < item.line && item.line - line < MAX_ITEM_LINES && whole.includes(item.text),
    )
  }
  const isStatusLine = (item: Item): boolean =>
    content.uncommitted?.includes(statusPath(item.text) ?? '') === true
  return allParts(root)
    .flatMap((part) =>
      piecesOf(part).map((piece) => ({ ...piece, isEarlier: !current.has(part.line) })),
    )
    .filter((item) => !saysNothing(item.text) && !isListed(item) && !isStatusLine(item))
}

function piecesOf(part: Part): Omit<UnlistedItem, 'isEarlier'>[] {
  // The output of `git status` names what was deleted as well as what is there.
  const statements = statementsOf({ ...part, parts: [] })
    .flatMap(withNested)
    .filter(({ kind, text }) => kind !== 'code' || statusPath(text) === null)
  return [
    { text: part.heading, line: part.line, isFrame: true },
    ...statements.map((one) => ({ text: one.text, line: one.line, isFrame: isFrame(one) })),
  ]
}

function isFrame({ kind, text, children }: Statement): boolean {
  if (kind === 'code' || (kind === 'prose' && children.length > 0)) return true
  const { label = '', value = '' } = splitLabel(text) ?? {}
  const role = labelRole(label)
  // "Confidence: 0.9" and "Done: 3" are fields too.
  const isBareValue = label !== '' && !value.includes(' ') && /^[ -~]*$/.test(value)
  return isBareValue || (role !== null && SINGLE_VALUE_ROLES.includes(role))
}
