import { useTeams } from '../../domain/team'
import type { Command } from '../../stores/commands'
import { useNavigation, useSelection } from '../../stores/navigation'
import { showInbox, startSending } from '../../stores/team'
import { isOpen, useInbox } from './use-inbox'

export function useTeamCommands(): Command[] {
  const teams = useTeams()
  const selection = useSelection()
  const { page, project } = useNavigation()
  const hasOpen = useInbox().data?.entries.some((entry) => isOpen(entry) && !entry.isOlder) ?? false
  const [first] = teams
  if (!first) return []

  const session = selection?.kind === 'session' ? selection.id : null
  const wish = session ? { session } : { folder: project ?? first.workspace }
  return [
    { id: 'team.inbox', title: 'For me', keys: ['i'], run: () => showInbox() },
    {
      id: 'team.send',
      title: 'Hand off to a teammate…',
      ...(session && { menu: 'detail' }),
      // With no topic in mind, what waits for the user comes first.
      run: () => (!session && hasOpen && page !== 'inbox' ? showInbox(wish) : startSending(wish)),
    },
    {
      id: 'team.fetch',
      title: 'Fetch team handoffs now',
      run: async () => (await import('./actions')).fetchNow(teams),
    },
  ]
}
