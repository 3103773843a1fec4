import type { Command } from 'commander'
import { parseNonEmpty } from '../arguments'
import { oneLine } from '../output/streams'
import { refreshFolder } from '../project-folder'
import { runOnCore } from '../run'

/** Defines both `pin` and `unpin`. */
export function define(command: Command): void {
  const isPinned = command.name() === 'pin'
  command
    .description(isPinned ? 'keep a project at the top' : 'rank a project by its activity again')
    .argument('[dir]', 'any folder of the project', parseNonEmpty, '.')
    .action((folder: string) =>
      runOnCore(command, async (run) => {
        const pin = { path: await refreshFolder(run, folder), isPinned }
        await run.call('projects.pin', pin)
        const said = `${isPinned ? 'Pinned' : 'Unpinned'} ${run.tilde(pin.path)}.`
        await run.answer(pin, () => [oneLine(said)])
      }),
    )
}
