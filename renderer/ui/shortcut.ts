type KeyPress = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>

/** Whether a key press is a shortcut such as `mod+shift+p`. `mod` is Command on a Mac, else Ctrl. */
export function isShortcut(shortcut: string, press: KeyPress, isMac: boolean): boolean {
  const parts = shortcut.split('+')
  const key = parts.at(-1) ?? ''
  const [mod, other] = isMac ? [press.metaKey, press.ctrlKey] : [press.ctrlKey, press.metaKey]
  // Which signs need Shift depends on the keyboard's layout.
  const isSign = /^\W$/.test(key)
  return (
    press.key.toLowerCase() === key &&
    mod === parts.includes('mod') &&
    (isSign || press.shiftKey === parts.includes('shift')) &&
    !other &&
    press.altKey === parts.includes('alt')
  )
}

/** `Ctrl K`, or `⌘ K` on a Mac. */
export function describeShortcut(shortcut: string, isMac: boolean): string {
  const names: Record<string, string> = {
    escape: 'Esc',
    arrowleft: '←',
    arrowright: '→',
    ...(isMac ? { mod: '⌘', shift: '⇧' } : { mod: 'Ctrl' }),
  }
  return shortcut
    .split('+')
    .map((part) => names[part] ?? part.charAt(0).toUpperCase() + part.slice(1))
    .join(' ')
}
