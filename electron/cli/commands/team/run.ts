import path from 'node:path'
import type { Command } from 'commander'
import type { TeamSummary } from '../../../../shared/models/team'
import { oneLine } from '../../output/streams'
import { actOnCore, type Run } from '../../run'

export const NOT_FETCHED = 'Not fetched. Add --fetch, or allow it for good: baton team allow fetch'

/** Runs a command for the team of the current folder. None of them waits for the index. */
export function actInTeam(
  command: Command,
  work: (run: Run, team: TeamSummary, ...args: never[]) => Promise<void>,
): void {
  actOnCore(command, async (run, ...args) => {
    const folder = path.resolve(command.optsWithGlobals<{ workspace?: string }>().workspace ?? '.')
    await work(run, await run.call('team.find', { folder }), ...args)
  })
}

export const indented = (lines: readonly string[]): string[] =>
  lines.map((line) => `    ${oneLine(line)}`)
