import type { Command } from 'commander'
import { relativeTo } from '../../../shared/format/path'
import type { HandoffSummary } from '../../../shared/models/handoff'
import { refreshProject } from '../arguments'
import { colours } from '../output/colours'
import { idShortener, projectName, whenWritten } from '../output/labels'
import { table } from '../output/table'
import { type Run, runOnCore } from '../run'

export function define(command: Command): void {
  command
    .description('list handoffs, newest first')
    .option('--project [dir]', "only this folder's project")
    .option('--versions', 'include the versions that were overwritten')
    .action(({ project, versions }: { project?: string | true; versions?: true }) =>
      runOnCore(command, async (run) => {
        const filter = await refreshProject(run, project)
        const handoffs = await run.call('handoffs.list', { ...filter, versions })
        await run.answer(handoffs, () =>
          handoffs.length > 0 ? handoffTable(run, handoffs) : ['No handoffs.'],
        )
      }),
    )
}

function handoffTable(run: Run, handoffs: HandoffSummary[]): Promise<string[]> {
  return table(handoffs, [
    { title: 'ID', text: idShortener(handoffs), paint: () => colours.dim },
    { title: 'WRITTEN', text: (handoff) => whenWritten(handoff, run.now()) },
    { title: 'PROJECT', text: projectName, isElastic: true },
    {
      title: 'FILE',
      text: ({ path, project, state }) =>
        run.tilde(relativeTo(path, project)) + (state === 'current' ? '' : ` (${state})`),
      paint: () => colours.dim,
      isElastic: true,
    },
    { title: 'NEXT STEP', text: ({ nextStep }) => nextStep, isElastic: true },
  ])
}
