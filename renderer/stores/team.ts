import { create } from 'zustand'
import type { SessionId } from '../../shared/models/basics'
import type { TeamDraft } from '../../shared/models/team-sending'
import { showPage } from './navigation'

export interface TeamHandoff {
  workspace: string
  id: string
}

export type InboxSelection = ({ kind: 'received' | 'unsent' } & TeamHandoff) | { kind: 'batch' }

/** Where a handoff to a teammate starts from. */
export interface SendingSource {
  session: SessionId | null
  /** Where the work is, if no session says. */
  folder: string | null
  /** From the composer. It takes the place of the session's own draft. */
  draft?: TeamDraft
}

interface TeamState {
  /** Null leaves it to the inbox to pick the first. */
  selection: InboxSelection | null
  /** A handoff that waits until the user has seen what is open for them. */
  postponed: SendingSource | null
  source: SendingSource
  /** Once it is saved, the page shows its card. */
  sent: TeamHandoff | null
  /** Counts starts, so that each gets a form of its own. */
  startCount: number
}

const START: TeamState = {
  selection: null,
  postponed: null,
  source: { session: null, folder: null },
  sent: null,
  startCount: 0,
}

export const useTeamState = create<TeamState>()(() => START)
const set = useTeamState.setState

export const resetTeamState = (): void => set(START)
export const selectInInbox = (selection: InboxSelection | null): void => set({ selection })
export const showSent = (sent: TeamHandoff): void => set({ sent })

export function showInbox(postponed: SendingSource | null = null): void {
  set({ selection: null, postponed })
  showPage('inbox')
}

export function startSending(source: SendingSource): void {
  set(({ startCount }) => ({ source, sent: null, postponed: null, startCount: startCount + 1 }))
  showPage('send')
}
