import { type Command, Option } from 'commander'
import { BatonError } from '../../../shared/errors'
import type { SessionId } from '../../../shared/models/basics'
import { Agent } from '../../../shared/models/session'
import { findSession, parseNonEmpty } from '../arguments'
import { harmless, oneLine } from '../output/streams'
import { actOnCore, type Run } from '../run'

export function define(command: Command): void {
  command
    .description(
      "resume a session in a new terminal, or start one on its prompt if that can't work",
    )
    .argument('<session>', 'the start of its id', parseNonEmpty)
    .option('--print', 'only print the resume command, to run it yourself')
    .option('--no-note', 'do not tell the agent what was interrupted')
    .addOption(
      new Option('--agent <name>', 'start this agent on the recovery prompt')
        .choices(Agent.options)
        .conflicts('print'),
    )
  actOnCore(
    command,
    async (
      run,
      prefix: string,
      { print, note, agent }: { print?: true; note: boolean; agent?: Agent },
    ) => {
      const id = await findSession(run, prefix)
      await (print ? printCommand(run, id) : open(run, id, note, agent))
    },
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

async function open(run: Run, id: SessionId, sendsNote: boolean, agent?: Agent): Promise<void> {
  const opened = await run.call('terminal.resume', { id, sendsNote, agent })
  const { folder, obstacle, unsentText } = opened
  const act = obstacle === null ? 'Resuming it' : `${obstacle} Starting a new session`
  await run.answer(opened, () => [
    oneLine(`${act} in a terminal, in ${run.tilde(folder)}.`),
    ...(unsentText === null ? [] : ['Paste this there:', '', harmless(unsentText)]),
  ])
}
