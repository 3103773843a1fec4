import type { Command } from 'commander'
import { runHook } from '../hook'

export function define(command: Command): void {
  command
    .description('answer a hook of Claude Code or Codex, which run this themselves')
    .argument('[event]', 'SessionStart, PreCompact or SessionEnd')
    // Wrong usage would exit with 2, which tells the agent to block.
    .allowUnknownOption()
    .allowExcessArguments()
    .action((event: string | undefined) => runHook(event ?? ''))
}
