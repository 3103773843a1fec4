import path from 'node:path'
import type { Command } from 'commander'
import { kindOf, parseNonEmpty } from '../arguments'
import { oneLine } from '../output/streams'
import { actOnCore } from '../run'

export function define(command: Command): void {
  command
    .description('watch a folder as a project, or a file of any name as a handoff')
    .argument('[file|dir]', 'what to watch', parseNonEmpty, '.')
  actOnCore(command, async (run, argument: string) => {
    const target = path.resolve(argument)
    if (kindOf(target) === 'file') {
      const handoff = await run.call('handoffs.add', { path: target })
      await run.refresh({ project: path.dirname(target) })
      const said = `Watching ${run.tilde(handoff.path)} as a ${handoff.dialect} handoff.`
      return run.answer(handoff, () => [oneLine(said)])
    }
    const { project } = await run.call('projects.add', { path: target })
    await run.refresh({ project })
    return run.answer({ project }, () => [oneLine(`Watching ${run.tilde(project)}.`)])
  })
}
