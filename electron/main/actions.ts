import type { Destination } from '../../shared/events'

/** What both menus can do. */
export interface Actions {
  open: (to?: Destination) => void
  setDemo: (isDemo: boolean) => void
  quit: () => void
}
