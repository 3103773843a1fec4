import type { Command } from 'commander'
import { parseCount, refreshProject } from '../arguments'
import { sessionTable } from '../output/sessions'
import { runOnCore } from '../run'

interface Options {
  project?: string | true
  needsRecovery?: true
  limit?: number
}

export function define(command: Command): void {
  command
    .description('list sessions, newest first')
    .option('--project [dir]', "only this folder's project")
    .option('--needs-recovery', 'only those that ended with work in flight')
    .option('--limit <n>', 'at most this many', parseCount)
    .action(({ project, needsRecovery, limit }: Options) =>
      runOnCore(command, async (run) => {
        const filter = await refreshProject(run, project)
        const sessions = await run.call('sessions.list', { ...filter, needsRecovery, limit })
        const none = needsRecovery ? 'No session needs recovery.' : 'No sessions.'
        await run.answer(sessions, () =>
          sessions.length > 0 ? sessionTable(sessions, run.now()) : [none],
        )
      }),
    )
}
