import path from 'node:path'
import type { Command } from 'commander'
import type { TeamSummary } from '../../../../shared/models/team'
import { oneLine } from '../../output/streams'
import { type Run, runOnCore } from '../../run'

export const NOT_FETCHED = 'Not fetched. Add --fetch, or allow it for good: baton team allow fetch'

/** Runs a command for the team of the current folder. None of them waits for the index. */
export function runInTeam(
  command: Command,
  work: (run: Run, workspace: string, team: TeamSummary) => Promise<void>,
): Promise<void> {
  return runOnCore(command, async (run) => {
    const folder = path.resolve(command.optsWithGlobals<{ workspace?: string }>().workspace ?? '.')
    const team = await run.call('team.find', { folder })
    await work(run, team.workspace, team)
  })
}

export const indented = (lines: readonly string[]): string[] =>
  lines.map((line) => `    ${oneLine(line)}`)
