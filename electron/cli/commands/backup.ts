import path from 'node:path'
import type { Command } from 'commander'
import { describeTransfer } from '../../../shared/format/status'
import { parseNonEmpty } from '../arguments'
import { oneLine } from '../output/streams'
import { actOnCore } from '../run'

export function define(command: Command): void {
  command
    .description('back up the sessions and handoffs that Baton keeps, secrets included')
    .argument('<dir>', 'the folder of the backup, made if need be', parseNonEmpty)
  actOnCore(command, async (run, dir: string) => {
    const result = await run.call('archive.backUp', { folder: path.resolve(dir) })
    const [added, where] = [describeTransfer(result), run.tilde(result.folder)]
    await run.answer(result, () => [
      oneLine(added ? `Backed up ${added} to ${where}.` : `The backup in ${where} is up to date.`),
    ])
    run.warn(result.warnings)
  })
}
