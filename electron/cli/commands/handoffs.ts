import { type Command, Option } from 'commander'
import { relativeTo } from '../../../shared/format/path'
import { formatMoment } from '../../../shared/format/time'
import type { HandoffSummary } from '../../../shared/models/handoff'
import { inProject, refreshProject } from '../arguments'
import { colours } from '../output/colours'
import { idShortener, nextStepOf, projectName, whenWritten } from '../output/labels'
import { tell } from '../output/streams'
import { table } from '../output/table'
import { actOnCore, type Run } from '../run'

interface Options {
  project?: string | true
  versions?: true
  index?: true
}

export function define(command: Command): void {
  command
    .description('list handoffs, newest first')
    .option('--project [dir]', "only this folder's project")
    .option('--versions', 'include the versions that were overwritten')
    .addOption(
      new Option('--index', 'list ~/.claude/handoffs/index.md instead').conflicts([
        'project',
        'versions',
      ]),
    )
  actOnCore(command, async (run, { project, versions, index }: Options) => {
    if (index) return listIndex(run)
    const filter = await refreshProject(run, project)
    const handoffs = await run.call('handoffs.list', { ...filter, versions })
    await run.answer(handoffs, () =>
      handoffs.length > 0 ? handoffTable(run, handoffs) : [`No handoffs${inProject(run, filter)}.`],
    )
  })
}

function handoffTable(run: Run, handoffs: HandoffSummary[]): Promise<string[]> {
  return table(handoffs, [
    { title: 'ID', text: idShortener(handoffs), paint: () => colours.dim },
    { title: 'WRITTEN', text: (handoff) => whenWritten(handoff, run.now()), minScreenWidth: 70 },
    { title: 'PROJECT', text: projectName, isElastic: true },
    {
      title: 'FILE',
      text: ({ path, project, state }) =>
        run.tilde(relativeTo(path, project)) + (state === 'current' ? '' : ` (${state})`),
      paint: () => colours.dim,
      isElastic: true,
      isPath: true,
    },
    { title: 'NEXT STEP', text: nextStepOf, isElastic: true },
  ])
}

async function listIndex(run: Run): Promise<void> {
  const [notice, { entries, warnings }] = await Promise.all([
    run.call('digest.checkUpdate', {}),
    run.call('digest.list', {}),
  ])
  for (const line of [...(notice === null ? [] : [notice]), ...warnings]) tell(line)
  await run.answer(entries, () =>
    entries.length === 0
      ? ['The index has no entries.']
      : table(entries, [
          { title: 'WRITTEN', text: ({ at }) => at && formatMoment(at, run.now()) },
          {
            title: 'PROJECT',
            text: ({ target }) => run.tilde(target),
            isElastic: true,
            isPath: true,
          },
          { title: 'NEXT STEP', text: nextStepOf, isElastic: true },
        ]),
  )
}
