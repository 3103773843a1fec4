import type { Command } from 'commander'
import { formatMoment } from '../../../shared/format/time'
import type { Session } from '../../../shared/models/session'
import { parseCount, refreshProject } from '../arguments'
import { colours } from '../output/colours'
import { endingColour, idShortener, projectName } from '../output/labels'
import { table } from '../output/table'
import { runOnCore } from '../run'

interface Options {
  project?: string | true
  needsRecovery?: true
  limit?: number
}

const SOURCE_MARKS: Record<Session['source'], string> = {
  transcript: '',
  archive: '(archived) ',
  fragments: '(fragments) ',
  mirror: '(deleted) ',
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

function sessionTable(sessions: Session[], now: number): Promise<string[]> {
  return table(sessions, [
    { title: 'ID', text: idShortener(sessions), paint: () => colours.dim },
    { title: 'LAST ACTIVE', text: ({ endedAt }) => endedAt && formatMoment(endedAt, now) },
    { title: 'PROJECT', text: projectName, isElastic: true },
    {
      title: 'ENDING',
      text: ({ ending, needsRecovery }) => (needsRecovery ? `▲ ${ending}` : ending),
      paint: ({ ending }) => endingColour(ending),
    },
    {
      title: 'TITLE',
      text: ({ source, title }) => SOURCE_MARKS[source] + (title ?? ''),
      isElastic: true,
    },
  ])
}
