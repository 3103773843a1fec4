import type { ReactNode } from 'react'

interface TickRowProps {
  isTicked: boolean
  onTick: (isTicked: boolean) => void
  className?: string
  children: ReactNode
}

/** A check box with its label. */
export function TickRow(props: TickRowProps): ReactNode {
  const { isTicked, onTick, className = 'tick-row', children } = props
  return (
    <label className={className}>
      <input type="checkbox" checked={isTicked} onChange={({ target }) => onTick(target.checked)} />
      {children}
    </label>
  )
}

/** The list with the item or without it. */
export const toggled = <Item,>(list: readonly Item[], item: Item, isIn: boolean): Item[] => [
  ...list.filter((other) => other !== item),
  ...(isIn ? [item] : []),
]
