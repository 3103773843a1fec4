import path from 'node:path'
import { type Command, Option } from 'commander'
import type { Warning } from '../../../shared/models/basics'
import { findEntry, parseCount, parseNonEmpty } from '../arguments'
import { oneLine } from '../output/streams'
import { actOnCore } from '../run'

interface Options {
  to: string
  generation?: number
  markdown?: true
}

export function define(command: Command): void {
  command
    .description('write exact copies of a session or a handoff, or a conversation as Markdown')
    .argument('<id>', 'the start of an id', parseNonEmpty)
    .option('--to <dir>', 'the folder to write into', '.')
    .option(
      '--generation <n>',
      'an older copy of a transcript that was cut or replaced',
      parseCount,
    )
    .addOption(
      new Option(
        '--markdown',
        'one readable file with secrets hidden; exact copies include them',
      ).conflicts('generation'),
    )
  actOnCore(command, async (run, id: string, { to, generation, markdown }: Options) => {
    const entry = await findEntry(run, id)
    if ('handoff' in entry && generation !== undefined) {
      command.error('error: --generation is for sessions. Each handoff version has its own id.')
    }
    if ('handoff' in entry && markdown) {
      command.error('error: --markdown is for sessions. To read a handoff, use baton show.')
    }
    const folder = path.resolve(to)
    const written: { paths: string[]; warnings?: Warning[] } = await ('handoff' in entry
      ? run.call('handoffs.export', { id: entry.handoff, folder })
      : markdown
        ? run.call('sessions.exportMarkdown', { id: entry.session, folder })
        : run.call('sessions.export', { id: entry.session, folder, generation }))
    await run.answer(written, () => written.paths.map(oneLine))
    run.warn(written.warnings ?? [])
  })
}
