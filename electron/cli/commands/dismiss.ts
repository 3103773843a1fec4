import type { Command } from 'commander'
import { findSession, parseNonEmpty } from '../arguments'
import { oneLine } from '../output/streams'
import { actOnCore } from '../run'

export function define(command: Command): void {
  command
    .description('take a session off the list of those that need recovery')
    .argument('<session>', 'the start of its id', parseNonEmpty)
    .option('--undo', 'put it back')
  actOnCore(command, async (run, prefix: string, { undo = false }: { undo?: boolean }) => {
    const id = await findSession(run, prefix)
    await run.call('endings.dismiss', { id, isDismissed: !undo })
    const { session } = await run.call('sessions.get', { id })
    const said = session.isDismissed
      ? `Dismissed ${id}. To take that back, add --undo.`
      : `Session ${id} needs ${session.needsRecovery ? 'recovery again' : 'no recovery'}.`
    await run.answer(session, () => [oneLine(said)])
  })
}
