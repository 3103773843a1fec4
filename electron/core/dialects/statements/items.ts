import type { Item } from '../../../../shared/models/handoff'
import { shorten } from '../../../../shared/shorten'
import { keyOf, splitLabel } from '../document/inline'
import type { Part } from '../document/model'
import { splitHeading } from '../vocabulary/headings'
import { wordsOf } from '../vocabulary/find-phrases'
import { consistsOf, mentions } from '../vocabulary/phrases'
import { endsWithColon, type Statement, statementsOf } from './statement'
import type { Status } from './status'

export interface StatusItem extends Item {
  status: Status | null
}

const MAX_ITEM_LENGTH = 4000
/** Details under an item are added to its text until it is this long. */
const MAX_DETAILED_LENGTH = 600
const MAX_LEAD_IN_WORDS = 3

/** One item for each statement under the headings. */
export function itemsOf(...parts: (Part | undefined)[]): Item[] {
  return statusItemsOf(...parts).map(toItem)
}

export function statusItemsOf(...parts: (Part | undefined)[]): StatusItem[] {
  return parts.flatMap((part) => (part ? statementsOf(part) : [])).flatMap((one) => flatten(one))
}

export const toItem = ({ text, line }: Item): Item => ({ text, line })

/**
 * A statement is either one item, with its details folded in, or only a name for the items below
 * it. With `namesAreItems`, a subheading over bullets counts as the first kind, as a task does.
 */
export function flatten(statement: Statement, namesAreItems = false): StatusItem[] {
  const { text, line, status, children } = statement
  if (isGroup(statement, namesAreItems)) {
    return children
      .flatMap((child) => flatten(child, namesAreItems))
      .map((item) => ({ ...item, status: status === 'done' ? status : (item.status ?? status) }))
  }
  const isEmptyHeading = statement.kind === 'heading' && consistsOf(text, 'filler')
  if (saysNothing(text) || isEmptyHeading) return []
  const item = { text: withDetails(statement), line, status: status ?? statusField(children) }
  return [item]
}

function isGroup({ kind, text, children }: Statement, namesAreItems: boolean): boolean {
  const [first] = children
  if (!first) return false
  if (consistsOf(keyOf(text), 'filler')) return true
  if (kind === 'task' || kind === 'row') return false
  const hasOwnStatuses = children.some((child) => child.kind === 'task' || child.status === 'done')
  const isOverList = first.kind !== 'prose' && first.kind !== 'code'
  if (kind === 'prose') {
    const isBare = mentions(text, 'aboutTheList') || wordsOf(text).length <= MAX_LEAD_IN_WORDS
    return isOverList
      ? hasOwnStatuses || isBare || first.kind !== 'bullet'
      : isBare && children.length > 1
  }
  if (kind !== 'heading') return children.some((child) => child.kind === 'task') && !namesAreItems
  const { subject, remarks } = splitHeading(text)
  if (remarks.length === 0 && consistsOf(subject, 'filler')) return true
  return (
    hasOwnStatuses ||
    first.kind === 'step' ||
    first.kind === 'heading' ||
    (isOverList && !namesAreItems && !splitLabel(first.text))
  )
}

/** "None", "n/a", "None. All is merged." and a bare dash. */
export function saysNothing(text: string): boolean {
  const [opening = ''] = text
    .slice(0, 80)
    .replace(/^[(（*_]+/, '')
    .split(/[.。(（—–;]| - /)
  const hasWords = /[\p{L}\p{N}]/u
  return !hasWords.test(text) || (mentions(opening, 'nothing') && consistsOf(opening, 'nothing'))
}

export function withDetails({ text, children }: Statement): string {
  let whole = text
  for (const [at, child] of children.entries()) {
    if (whole.length > MAX_DETAILED_LENGTH) return shorten(`${whole} …`, MAX_ITEM_LENGTH)
    const isClosed = endsWithColon(whole) || /[.!?。;,]\**$/.test(whole)
    whole += `${isClosed ? ' ' : at === 0 ? ' — ' : '; '}${withDetails(child)}`
  }
  return shorten(whole, MAX_ITEM_LENGTH)
}

/** A task's details may open with "Status: done". */
function statusField(children: Statement[]): Status | null {
  return (
    children.find(({ text }) => keyOf(splitLabel(text)?.label ?? '') === 'status')?.status ?? null
  )
}
