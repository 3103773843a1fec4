import { useSelectionCommands, WINDOW_COMMANDS } from './app/window-commands'
import { useHandoffCommands } from './features/handoff/commands'
import { useNoticeCommands } from './features/notices/commands'
import { useProjectCommands } from './features/projects/commands'
import { useRecoveryCommands } from './features/recovery/commands'
import { useSessionCommands } from './features/session/commands'
import { useTeamCommands } from './features/team/commands'
import { useValidationCommands } from './features/validation/commands'
import type { Command } from './stores/commands'

/** Every command that applies right now, the most specific first. */
export function useAllCommands(): Command[] {
  return [
    ...useSelectionCommands(),
    ...useRecoveryCommands(),
    ...useSessionCommands(),
    ...useValidationCommands(),
    ...useHandoffCommands(),
    ...useTeamCommands(),
    ...useProjectCommands(),
    ...WINDOW_COMMANDS,
    ...useNoticeCommands(),
  ]
}
