import { call } from '../../api/bridge'
import { useQuery } from '../../api/use-query'
import { exportTo } from '../../domain/folders'
import { openSessionById } from '../../domain/open'
import type { Command } from '../../stores/commands'
import { showTab, useSelection } from '../../stores/navigation'

/** These need only the selection, so that a key pressed while its handoff loads is not lost. */
const CHECKS: Command[] = [
  {
    id: 'validation.claims',
    title: 'Check against HEAD',
    keys: ['h'],
    run: () => showTab('against-head'),
  },
  {
    id: 'validation.diff',
    title: 'Show the diff since the handoff',
    keys: ['d'],
    run: () => showTab('diff'),
  },
]

export function useHandoffCommands(): Command[] {
  const selection = useSelection()
  const input = selection?.kind === 'handoff' ? { id: selection.id } : null
  const summary = useQuery('handoffs.get', input).data?.summary
  if (!summary) return input ? CHECKS : []
  const { id, sessionId } = summary
  const commands: (Command | false)[] = [
    ...CHECKS,
    summary.state === 'current' &&
      summary.origin !== 'import' && {
        id: 'handoff.edit',
        title: 'Open in editor',
        keys: ['e'],
        menu: 'detail',
        run: () => call('handoffs.openInEditor', { id, reference: null }),
      },
    { id: 'handoff.source', title: 'Show source', keys: ['s'], run: () => showTab('source') },
    {
      id: 'handoff.compare',
      title: 'Compare versions',
      keys: ['v'],
      run: () => showTab('versions'),
    },
    sessionId !== null && {
      id: 'handoff.session',
      title: 'Open the session that wrote it',
      menu: 'detail',
      run: () => openSessionById(sessionId),
    },
    {
      id: 'handoff.export',
      title: 'Export this version…',
      menu: 'detail',
      run: () =>
        exportTo('Export an exact copy of this version', (folder) =>
          call('handoffs.export', { id, folder }),
        ),
    },
  ]
  return commands.filter((command) => command !== false)
}
