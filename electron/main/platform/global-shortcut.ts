import { globalShortcut } from 'electron'

/** Makes this Baton's only global shortcut. Throws if the system refuses it. */
export function setGlobalShortcut(keys: string | null, onPress: () => void): void {
  if (keys !== null && globalShortcut.isRegistered(keys)) return
  globalShortcut.unregisterAll()
  if (keys === null || globalShortcut.register(keys, onPress)) return
  throw new Error(`The system did not give Baton ${keys}. Another program may have it.`)
}
