import type { Command } from 'commander'
import { inProject, parseCount, refreshProject } from '../arguments'
import { colours } from '../output/colours'
import { sessionTable } from '../output/sessions'
import { actOnCore } from '../run'

const KEY = colours.dim('▲ needs recovery: baton recover ID')

interface Options {
  project?: string | true
  needsRecovery?: true
  limit?: number
}

export function define(command: Command): void {
  command
    .description('list sessions, newest first')
    .option('--project [dir]', "only this folder's project")
    .option('--needs-recovery', 'only those that ended with unfinished work')
    .option('--limit <n>', 'at most this many', parseCount)
  actOnCore(command, async (run, { project, needsRecovery, limit }: Options) => {
    const filter = await refreshProject(run, project)
    const sessions = await run.call('sessions.list', { ...filter, needsRecovery, limit })
    const where = inProject(run, filter)
    const none = needsRecovery ? `No session${where} needs recovery.` : `No sessions${where}.`
    const isKeyed = process.stdout.isTTY && sessions.some((one) => one.needsRecovery)
    await run.answer(sessions, async () =>
      sessions.length > 0
        ? [...(await sessionTable(sessions, run.now())), ...(isKeyed ? ['', KEY] : [])]
        : [none],
    )
  })
}
