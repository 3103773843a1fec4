import type { KeyboardEvent } from 'react'
import { describeShortcut } from './shortcut'

export const IS_MAC: boolean = navigator.userAgent.includes('Macintosh')

/** As in the system's browsers. */
export const BACK_KEY: string = IS_MAC ? 'mod+[' : 'alt+arrowleft'
export const FORWARD_KEY: string = IS_MAC ? 'mod+]' : 'alt+arrowright'

export const shortcutLabel = (shortcut: string): string => describeShortcut(shortcut, IS_MAC)

export type Direction = 'vertical' | 'horizontal'

/** The item that an arrow, Home or End leads to, which uses up the key. Undefined for any other. */
export function itemAfterKey<Item>(
  event: KeyboardEvent,
  items: readonly Item[],
  current: Item | undefined,
  direction: Direction = 'vertical',
): Item | undefined {
  if (event.altKey || event.ctrlKey || event.metaKey) return undefined
  const index = items.findIndex((item) => item === current)
  const targets: Record<string, number> = {
    Home: 0,
    End: items.length - 1,
    ...(direction === 'vertical'
      ? { ArrowUp: index - 1, ArrowDown: index + 1, PageUp: index - 10, PageDown: index + 10 }
      : { ArrowLeft: index - 1, ArrowRight: index + 1 }),
  }
  const target = targets[event.key]
  if (target === undefined || items.length === 0) return undefined
  event.preventDefault()
  return items[Math.max(0, Math.min(items.length - 1, target))]
}

/** Moves focus among the handler's descendants that match, and returns the one it went to. */
export function moveFocus(
  event: KeyboardEvent,
  selector: string,
  direction: Direction,
): HTMLElement | undefined {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)]
  const focused = items.find((item) => item === document.activeElement)
  const next = itemAfterKey(event, items, focused, direction)
  next?.focus()
  return next
}
