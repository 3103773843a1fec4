import { createContext, type ReactNode } from 'react'
import type { TeamSummary } from '../../shared/models/team'
import type { HandoffDraft, WriteTarget } from '../../shared/models/writing'
import { useQuery } from '../api/use-query'

const NO_TEAMS: TeamSummary[] = []

/** Empty for someone with no team, who sees nothing of teams outside Settings. */
export const useTeams = (): TeamSummary[] => useQuery('teams.list', {}).data ?? NO_TEAMS

/** What a team's handoff needs beyond the composer's fields. Null leaves the choice to Baton. */
export interface TeamAddress {
  workspace: string | null
  topic: string | null
  /** Empty for nobody. */
  recipient: string
}

export const NO_ADDRESS: TeamAddress = { workspace: null, topic: null, recipient: '' }

export interface TeamSending {
  target: WriteTarget
  draft: HandoffDraft
  address: TeamAddress
  setAddress: (address: TeamAddress) => void
}

/** The team's two parts of the composer, which the app shell supplies. */
export type TeamParts = Record<'address' | 'output', (sending: TeamSending) => ReactNode>

export const TeamPartsContext = createContext<TeamParts | null>(null)
