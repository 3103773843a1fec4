import { type ReactNode, useState } from 'react'
import { formatNumber } from '../../shared/format/amount'

const STEP = 200

interface CappedProps<Item> {
  items: Item[]
  /** How many are drawn at first. */
  first: number
  /** Follows "Show 3 more". */
  suffix?: string
  children: (item: Item, index: number) => ReactNode
}

/** The start of a list that can be long, and a button for more. Goes inside a `ul`. */
export function Capped<Item>({
  items,
  first,
  suffix = '',
  children,
}: CappedProps<Item>): ReactNode {
  const [added, setAdded] = useState(0)
  const shown = items.slice(0, first + added)
  const rest = items.length - shown.length
  return (
    <>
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
            {formatNumber(rest)} {shown.length > 0 && 'more'} {suffix}
          </button>
        </li>
      )}
    </>
  )
}
