import path from 'node:path'
import type { Command } from 'commander'
import { oneLine } from '../output/streams'
import { actOnCore } from '../run'

/** Defines both `pin` and `unpin`. */
export function define(command: Command): void {
  const isPinned = command.name() === 'pin'
  command
    .description(isPinned ? 'keep a project at the top' : 'rank a project by its activity again')
    .argument('[dir]', 'any folder of the project', '.')
  actOnCore(command, async (run, folder: string) => {
    const pin = { path: path.resolve(folder), isPinned }
    await run.refresh({ project: pin.path })
    await run.call('projects.pin', pin)
    const said = `${isPinned ? 'Pinned' : 'Unpinned'} ${run.tilde(pin.path)}.`
    await run.answer(pin, () => [oneLine(said)])
  })
}
