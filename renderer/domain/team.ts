import type { TeamSummary } from '../../shared/models/team'
import { useQuery } from '../api/use-query'

const NO_TEAMS: TeamSummary[] = []

/** Empty for someone with no team, who sees nothing of teams outside Settings. */
export const useTeams = (): TeamSummary[] => useQuery('teams.list', {}).data ?? NO_TEAMS
