import type { ReactNode } from 'react'
import { formatCount } from '../../../shared/format/amount'
import type { DroppedItem } from '../../../shared/models/handoff'
import { Callout } from '../../ui/Callout'
import { Markdown } from '../../ui/text/Markdown'

const KINDS: Record<DroppedItem['section'], { one: string; many: string }> = {
  failedApproaches: { one: 'failed approach', many: 'failed approaches' },
  cautions: { one: 'caution', many: 'cautions' },
}

/** What an earlier version warned of, and a newer one no longer does. */
export function Dropped(props: { items: DroppedItem[]; actions?: ReactNode }): ReactNode {
  const { items, actions } = props
  if (items.length === 0) return null
  const counts = Object.entries(KINDS).flatMap(([section, { one, many }]) => {
    const count = items.filter((item) => item.section === section).length
    return count > 0 ? [formatCount(count, one, many)] : []
  })
  const list = (
    <ul className="statements">
      {items.map(({ text }, index) => (
        <li key={index}>
          <Markdown text={text} />
        </li>
      ))}
    </ul>
  )
  return (
    <Callout tone="warn" lead="Dropped" details={list} actions={actions}>
      {counts.join(' and ')} of the earlier version {items.length === 1 ? 'is' : 'are'} gone.
    </Callout>
  )
}
