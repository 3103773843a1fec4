import type { KeyboardEvent } from 'react'
import { describeShortcut } from './shortcut'

export const IS_MAC: boolean = navigator.userAgent.includes('Macintosh')

/** As in the system's browsers. */
export const BACK_KEY: string = IS_MAC ? 'mod+[' : 'alt+arrowleft'
export const FORWARD_KEY: string = IS_MAC ? 'mod+]' : 'alt+arrowright'

export const shortcutLabel = (shortcut: string): string => describeShortcut(shortcut, IS_MAC)

export type Direction = 'vertical' | 'horizontal'

/** Where an arrow, Home or End leads in a list. Null for any other key. */
export function indexAfterKey(
  event: KeyboardEvent,
  { index, count, direction }: { index: number; count: number; direction: Direction },
): number | null {
  if (event.altKey || event.ctrlKey || event.metaKey || count === 0) return null
  const targets: Record<string, number> = {
    Home: 0,
    End: count - 1,
    ...(direction === 'vertical'
      ? { ArrowUp: index - 1, ArrowDown: index + 1, PageUp: index - 10, PageDown: index + 10 }
      : { ArrowLeft: index - 1, ArrowRight: index + 1 }),
  }
  const target = targets[event.key]
  return target === undefined ? null : Math.max(0, Math.min(count - 1, target))
}

/** Moves focus among the handler's descendants that match, and returns the one it went to. */
export function moveFocus(
  event: KeyboardEvent,
  selector: string,
  direction: Direction,
): HTMLElement | undefined {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)]
  const index = items.findIndex((item) => item === document.activeElement)
  const next = indexAfterKey(event, { index, count: items.length, direction })
  if (next === null) return undefined
  event.preventDefault()
  items[next]?.focus()
  return items[next]
}
