import type { Command } from 'commander'
import { BatonError } from '../../../shared/errors'
import type { SessionId } from '../../../shared/models/basics'
import { findSession, parseNonEmpty } from '../arguments'
import { harmless, oneLine } from '../output/streams'
import { type Run, runOnCore } from '../run'

export function define(command: Command): void {
  command
    .description(
      "resume a session in a new terminal, or start one on its prompt if that can't work",
    )
    .argument('<session>', 'the start of its id', parseNonEmpty)
    .option('--print', 'only print the resume command, to run it yourself')
    .option('--no-note', 'do not tell the agent what was interrupted')
    .action((prefix: string, { print, note }: { print?: true; note: boolean }) =>
      runOnCore(command, async (run) => {
        const id = await findSession(run, prefix)
        await (print ? printCommand(run, id) : open(run, id, note))
      }),
    )
}

async function printCommand(run: Run, id: SessionId): Promise<void> {
  const plan = await run.call('terminal.plan', { id })
  const { command, obstacle } = plan
  if (command === null) {
    const advice = `For a prompt to start anew, run: baton recover ${id}`
    throw new BatonError('refused', `Session ${id} cannot be resumed. ${obstacle ?? ''} ${advice}`)
  }
  await run.answer(plan, () => [harmless(command)])
}

async function open(run: Run, id: SessionId, sendsNote: boolean): Promise<void> {
  const opened = await run.call('terminal.resume', { id, sendsNote })
  const { folder, obstacle, unsentText } = opened
  const act = obstacle === null ? 'Resuming it' : `${obstacle} Starting a new session`
  await run.answer(opened, () => [
    oneLine(`${act} in a terminal, in ${run.tilde(folder)}.`),
    ...(unsentText === null ? [] : ['Paste this there:', '', harmless(unsentText)]),
  ])
}
