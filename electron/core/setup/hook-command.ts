import type { AgentName } from '../../../shared/agents'
import type { OwnCommand } from '../system/own-command'
import { inSystem32 } from '../system/processes'
import { powerShellText, shellQuote } from '../system/programs'

/** Ends each of Baton's hook commands, so that it is known again wherever Baton was installed. */
export const HOOK_MARK = ' # Baton'

export interface HookCommand {
  type: 'command'
  command: string
  shell?: 'powershell'
}

/**
 * On Windows, Codex runs a hook in PowerShell. Claude Code does so unless it finds Git Bash, which
 * can come and go, so it is told which to take.
 */
export function hookCommand(
  { program, entry, variables }: OwnCommand,
  event: string,
  agent: AgentName,
  platform: string,
): HookCommand {
  const quote = (...words: string[]): string => shellQuote(words, platform)
  const words = [program, entry, 'hook', event]
  if (platform !== 'win32') {
    const set = Object.entries(variables).map(([name, value]) => `${name}=${quote(value)}`)
    return { type: 'command', command: [...set, quote(...words)].join(' ') + HOOK_MARK }
  }
  // The app is a program with windows, and PowerShell waits for none of those. `cmd` does.
  const waiter =
    'ELECTRON_RUN_AS_NODE' in variables ? [inSystem32('cmd.exe'), '/d', '/c', 'call'] : []
  const steps = [
    ...Object.entries(variables).map(([name, value]) => `$env:${name}=${powerShellText(value)}`),
    quote(...waiter, ...words),
    // Else the 2 that blocks a compaction would become a 1.
    'exit $LASTEXITCODE',
  ]
  const command = steps.join('; ') + HOOK_MARK
  return { type: 'command', command, ...(agent === 'claude' && { shell: 'powershell' }) }
}
