import { create } from 'zustand'
import type { Progress } from '../../shared/models/status'

interface Service {
  isConnected: boolean
  /** Undefined until an event has said, which leaves it to `mirror.status`. */
  progress: Progress | null | undefined
  /** Counts changes of home, to start every view afresh. */
  homeCount: number
}

export const useService = create<Service>()(() => ({
  isConnected: true,
  progress: undefined,
  homeCount: 0,
}))
