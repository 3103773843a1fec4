import type { Command } from '../../stores/commands'
import { showTab, useSelection } from '../../stores/navigation'

const FOR_A_HANDOFF: Command[] = [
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

export function useValidationCommands(): Command[] {
  return useSelection()?.kind === 'handoff' ? FOR_A_HANDOFF : []
}
