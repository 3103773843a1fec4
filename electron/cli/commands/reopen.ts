import { type Command, Option } from 'commander'
import { BatonError } from '../../../shared/errors'
import { formatCount } from '../../../shared/format/amount'
import { sessionTable } from '../output/sessions'
import { actOnCore, type Run } from '../run'

export function define(command: Command): void {
  command
    .description('list the sessions that were live when the computer shut down')
    .option('--all', 'open a terminal on each')
    .addOption(new Option('--dismiss', 'empty the list').conflicts('all'))
  actOnCore(command, async (run, { all, dismiss }: { all?: true; dismiss?: true }) => {
    await run.refresh('all')
    if (all) return reopenAll(run)
    if (dismiss) await run.call('reboot.dismiss', {})
    const sessions = await run.call('reboot.sessions', {})
    await run.answer(sessions, async () =>
      sessions.length > 0
        ? [...(await sessionTable(sessions, run.now())), '', 'To reopen them, add --all.']
        : ['No session waits to be reopened.'],
    )
  })
}

async function reopenAll(run: Run): Promise<void> {
  const results = await run.call('reboot.reopen', {})
  const problems = results.flatMap(({ problem }) => problem ?? [])
  const count = results.length - problems.length
  await run.answer(results, () => [`Reopened ${formatCount(count, 'session')}.`])
  if (problems.length > 0) throw new BatonError('unavailable', [...new Set(problems)].join(' '))
}
