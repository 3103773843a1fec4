import { createContext, use } from 'react'

/** One thing the user can do. The palette, shortcuts, menus and tooltips all read these. */
export interface Command {
  id: string
  title: string
  /** Such as `mod+k` or `p`. The first is the one shown. */
  keys?: string[]
  /** The "more" menu that lists it. */
  menu?: 'detail' | 'project'
  isDestructive?: boolean
  /** Its keys also work in text fields and over the palette, and nothing else gets them. */
  isEverywhere?: boolean
  run: () => unknown
}

/** The commands that apply right now. */
export const CommandsContext = createContext<Command[]>([])

export const useCommands = (): Command[] => use(CommandsContext)

export const useCommand = (id: string): Command | undefined =>
  useCommands().find((command) => command.id === id)
