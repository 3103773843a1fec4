import type { Inbox, InboxEntry, SentEntry } from '../../../shared/models/team-inbox'
import type { Sent } from '../../../shared/models/team-sending'
import { type Query, useQuery } from '../../api/use-query'
import { useTeams } from '../../domain/team'

/** Of every team, with the handoffs that are done. Asks nothing for someone with no team. */
export function useInbox(): Query<Inbox> {
  return useQuery('team.inbox', useTeams().length > 0 ? { withDone: true } : null)
}

export function useUnsent(): Sent[] {
  return useQuery('team.unsent', useTeams().length > 0 ? {} : null).data ?? []
}

export function useSentList(): SentEntry[] {
  return useQuery('team.listSent', useTeams().length > 0 ? {} : null).data ?? []
}

export const isOpen = ({ status }: InboxEntry): boolean => status !== 'done'
