import type { Command } from 'commander'
import { findSession, parseNonEmpty } from '../arguments'
import { oneLine } from '../output/streams'
import { actOnCore } from '../run'

export function define(command: Command): void {
  command
    .description('put a deleted session back, so that its agent can resume it')
    .argument('<session>', 'the start of its id', parseNonEmpty)
  actOnCore(command, async (run, prefix: string) => {
    const id = await findSession(run, prefix)
    const restored = await run.call('sessions.restore', { id })
    await run.answer(restored, () =>
      [
        ...restored.paths.map((path) => `Restored ${run.tilde(path)}`),
        `To resume it: baton open ${id}`,
      ].map(oneLine),
    )
    run.warn(restored.warnings)
  })
}
