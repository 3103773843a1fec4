import { create } from 'zustand'
import type { Input } from '../../shared/contract'
import { showPage } from './navigation'

export interface TeamHandoff {
  workspace: string
  id: string
}

export type InboxSelection =
  | ({ kind: 'received' | 'unsent' | 'sent' } & TeamHandoff)
  | { kind: 'batch' }

/** The session or the folder that the composer starts from. */
type Wish = Input<'writing.draft'>

export interface TeamState {
  /** Null leaves it to the inbox to pick the first. */
  selection: InboxSelection | null
  /** A handoff that waits until the user has seen what is open for them. */
  postponed: Wish | null
  wish: Wish
  /** Once it is saved, the page shows its card in place of the composer. */
  sent: TeamHandoff | null
}

const START: TeamState = { selection: null, postponed: null, wish: {}, sent: null }

export const useTeamState = create<TeamState>()(() => START)
const set = useTeamState.setState

export const resetTeamState = (): void => set(START)
export const selectInInbox = (selection: InboxSelection | null): void => set({ selection })

export function showInbox(postponed: Wish | null = null): void {
  set({ selection: null, postponed })
  showPage('inbox')
}

export function startSending(wish: Wish): void {
  set({ wish, sent: null, postponed: null })
  showPage('send')
}

export function showSent(sent: TeamHandoff): void {
  set({ sent })
  showPage('send')
}
