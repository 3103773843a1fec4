import path from 'node:path'
import type { Command } from 'commander'
import type { Warning } from '../../../shared/models/basics'
import { findEntry, parseCount, parseNonEmpty } from '../arguments'
import { oneLine } from '../output/streams'
import { actOnCore } from '../run'

export function define(command: Command): void {
  command
    .description('write exact copies of a session or a handoff version, secrets included')
    .argument('<id>', 'the start of an id', parseNonEmpty)
    .option('--to <dir>', 'the folder to write into', '.')
    .option(
      '--generation <n>',
      'an older copy of a transcript that was cut or replaced',
      parseCount,
    )
  actOnCore(
    command,
    async (run, id: string, { to, generation }: { to: string; generation?: number }) => {
      const entry = await findEntry(run, id)
      if ('handoff' in entry && generation !== undefined) {
        command.error('error: --generation is for sessions. Each handoff version has its own id.')
      }
      const folder = path.resolve(to)
      const written: { paths: string[]; warnings?: Warning[] } = await ('session' in entry
        ? run.call('sessions.export', { id: entry.session, folder, generation })
        : run.call('handoffs.export', { id: entry.handoff, folder }))
      await run.answer(written, () => written.paths.map(oneLine))
      run.warn(written.warnings ?? [])
    },
  )
}
