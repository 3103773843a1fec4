import { type ReactNode, useState } from 'react'
import { formatNumber } from '../../shared/format/amount'
import { Group } from './Group'

const STEP = 200

interface CappedProps<Item> {
  items: Item[]
  /** How many are drawn at first. */
  first: number
  label?: string
  className?: string
  /** Rows that come before the items, and are always drawn. */
  lead?: ReactNode
  children: (item: Item, index: number) => ReactNode
}

/** The start of a list that can be long, and a button for more. */
export function Capped<Item>(props: CappedProps<Item>): ReactNode {
  const { items, first, label, className, lead, children } = props
  const [added, setAdded] = useState(0)
  const shown = items.slice(0, first + added)
  const rest = items.length - shown.length
  return (
    <ul className={className} aria-label={label}>
      {lead}
      {shown.map(children)}
      {rest > 0 && (
        <li className="show-more">
          <button
            type="button"
            className="detail"
            onClick={(event) => {
              // The button is about to go, and the focus would be lost with it.
              if (rest <= STEP)
                event.currentTarget
                  .closest<HTMLElement>('[tabindex]')
                  ?.focus({ preventScroll: true })
              setAdded(added + STEP)
            }}
          >
            Show {rest > STEP && `${STEP} of `}
            {formatNumber(rest)} {shown.length > 0 && 'more'}
          </button>
        </li>
      )}
    </ul>
  )
}

/** The same under its label, and nothing at all while it is empty. */
export function CappedGroup<Item>(props: CappedProps<Item> & { label: string }): ReactNode {
  if (props.items.length === 0) return null
  return (
    <Group label={props.label}>
      <Capped {...props} />
    </Group>
  )
}
