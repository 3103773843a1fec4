import { type DOMAttributes, useEffect, useRef, useState } from 'react'

const REST_MS = 900

type Handlers = Pick<DOMAttributes<HTMLElement>, 'onPointerMove' | 'onPointerLeave' | 'onClick'>

/**
 * Holds a list's value still while the pointer moves over it, so that no row slips away from a
 * click. A resting pointer holds nothing: the list must stay live for someone who only watches.
 */
export function useSteady<Value>(value: Value): [Value, Handlers] {
  const [held, setHeld] = useState<{ value: Value } | null>(null)
  const timer = useRef<number>(undefined)
  useEffect(() => () => clearTimeout(timer.current), [])

  const release = (): void => setHeld(null)
  function hold(): void {
    if (!held) setHeld({ value })
    clearTimeout(timer.current)
    timer.current = window.setTimeout(release, REST_MS)
  }

  return [
    held ? held.value : value,
    { onPointerMove: hold, onPointerLeave: release, onClick: release },
  ]
}
