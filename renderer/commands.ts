import { call } from './api/bridge'
import { stepTab } from './domain/focus'
import { copyResumePrompt, targetOf } from './domain/resume-prompt'
import { useConversationCommands } from './features/conversation/commands'
import { useHandoffCommands } from './features/handoff/commands'
import { useNoticeCommands } from './features/notices/commands'
import { useProjectCommands } from './features/projects/commands'
import { useRecoveryCommands } from './features/recovery/commands'
import { useSessionCommands } from './features/session/commands'
import { useTeamCommands } from './features/team/commands'
import type { Command } from './stores/commands'
import { useHistory } from './stores/history'
import { jumpTo, showPage, useSelection } from './stores/navigation'
import { openCommands, openPalette } from './stores/palette'
import { announce } from './stores/toast'
import { BACK_KEY, FORWARD_KEY } from './ui/keys'

/** Every command that applies right now, the most specific first. */
export function useAllCommands(): Command[] {
  return [
    ...useSelectionCommands(),
    ...useRecoveryCommands(),
    ...useConversationCommands(),
    ...useSessionCommands(),
    ...useHandoffCommands(),
    ...useTeamCommands(),
    ...useProjectCommands(),
    ...WINDOW_COMMANDS,
    ...useHistoryCommands(),
    ...useNoticeCommands(),
  ]
}

const WINDOW_COMMANDS: Command[] = [
  { id: 'search', title: 'Search', keys: ['mod+k', '/'], run: openPalette },
  {
    id: 'commands',
    title: 'Show commands and shortcuts',
    keys: ['?', 'mod+shift+p'],
    run: openCommands,
  },
  { id: 'timeline.newest', title: 'Go to the newest entry', keys: ['t'], run: () => jumpTo(null) },
  { id: 'settings', title: 'Settings', keys: ['mod+,'], run: () => showPage('settings') },
  {
    id: 'doctor',
    title: 'Doctor: what is watched, skipped and working',
    run: () => showPage('doctor'),
  },
  {
    id: 'mirror.refresh',
    title: 'Look for changes now',
    async run() {
      const { isComplete } = await call('mirror.refresh', {})
      announce(isComplete ? 'Up to date' : 'Still indexing')
    },
  },
]

function useHistoryCommands(): Command[] {
  const { canGoBack, canGoForward } = useHistory()
  const back = { id: 'go.back', title: 'Go back', keys: [BACK_KEY], run: () => history.back() }
  const forward = {
    id: 'go.forward',
    title: 'Go forward',
    keys: [FORWARD_KEY],
    run: () => history.forward(),
  }
  return [...(canGoBack ? [back] : []), ...(canGoForward ? [forward] : [])].map((command) => ({
    ...command,
    isEverywhere: true,
  }))
}

/** What can be done with any entry of the timeline. */
function useSelectionCommands(): Command[] {
  const selection = useSelection()
  if (!selection) return []
  return [
    {
      id: 'resume.copy',
      title: 'Copy resume prompt',
      keys: ['c', 'mod+enter'],
      run: () => copyResumePrompt(targetOf(selection)),
    },
    { id: 'tab.next', title: 'Next tab', keys: [']'], run: () => stepTab(1) },
    { id: 'tab.previous', title: 'Previous tab', keys: ['['], run: () => stepTab(-1) },
  ]
}
