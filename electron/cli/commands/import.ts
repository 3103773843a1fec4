import path from 'node:path'
import type { Command } from 'commander'
import { describeTransfer } from '../../../shared/format/status'
import { parseNonEmpty } from '../arguments'
import { oneLine } from '../output/streams'
import { actOnCore } from '../run'

export function define(command: Command): void {
  command
    .description("merge a backup into the archive, such as another computer's")
    .argument('<dir>', 'a folder that baton backup wrote', parseNonEmpty)
  actOnCore(command, async (run, dir: string) => {
    const result = await run.call('archive.import', { folder: path.resolve(dir) })
    const [added, where] = [describeTransfer(result), run.tilde(result.folder)]
    await run.answer(result, () => [
      oneLine(
        added ? `Imported ${added} from ${where}.` : `No session or handoff in ${where} is new.`,
      ),
    ])
    run.warn(result.warnings)
  })
}
