import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { useStatus } from '../../domain/status'

const MAX_RECENT = 8

/** By home, so that the demo's stay apart. They outlive the window, in its local storage. */
const useStored = create<{ byHome: Record<string, string[]> }>()(
  persist(() => ({ byHome: {} }), { name: 'recent searches' }),
)

export interface Recent {
  /** Those from which a result was opened, the latest first. */
  queries: string[]
  remember: (query: string) => void
  clear: () => void
}

export function useRecent(): Recent {
  const { home } = useStatus()
  const queries = useStored(({ byHome }) => byHome[home]) ?? []
  const keep = (kept: string[]): void =>
    void useStored.setState(({ byHome }) => ({ byHome: { ...byHome, [home]: kept } }))
  return {
    queries,
    remember: (query) => keep([...new Set([query, ...queries])].slice(0, MAX_RECENT)),
    clear: () => keep([]),
  }
}
