import type { Command } from 'commander'
import { findSession, parseNonEmpty } from '../arguments'
import { oneLine } from '../output/streams'
import { actOnCore } from '../run'

export function define(command: Command): void {
  command
    .description('give a session a title of your own')
    .argument('<session>', 'the start of its id', parseNonEmpty)
    .argument('<title>', 'the new title, or "" for the one that it had by itself')
  actOnCore(command, async (run, prefix: string, title: string) => {
    const id = await findSession(run, prefix)
    await run.call('sessions.rename', { id, title })
    const { session } = await run.call('sessions.get', { id })
    await run.answer(session, () => [oneLine(`${session.shortId}: ${session.title ?? 'no title'}`)])
  })
}
