import { create } from 'zustand'

export interface PaletteState {
  isOpen: boolean
  /** Opened for commands, which leaves the last search as it is. */
  isForCommands: boolean
  /** The last search and the row chosen in its list, to go on from. */
  query: string
  activeKey: string | null
}

const START: PaletteState = { isOpen: false, isForCommands: false, query: '', activeKey: null }

export const usePalette = create<PaletteState>()(() => START)
const set = usePalette.setState

export const openPalette = (): void => set({ isOpen: true, isForCommands: false })
export const openCommands = (): void => set({ isOpen: true, isForCommands: true })
export const closePalette = (): void => set({ isOpen: false })
export const resetPalette = (): void => set(START)

/** Called with all that is typed or chosen. */
export function notePaletteQuery(query: string, activeKey: string | null): void {
  set(query.startsWith('>') ? { isForCommands: true } : { isForCommands: false, query, activeKey })
}
