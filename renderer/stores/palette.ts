import { create } from 'zustand'

/** The text that the palette opened with. Null while it is closed. */
export const usePalette = create<{ opening: string | null }>()(() => ({ opening: null }))

export const openPalette = (opening: string = ''): void => usePalette.setState({ opening })
export const closePalette = (): void => usePalette.setState({ opening: null })
