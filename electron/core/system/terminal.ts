import { existsSync } from 'node:fs'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import { macTerminalApp, terminalCommand, usualTerminals } from './known-terminals'
import { findMacApp, isMacApp } from './mac-apps'
import { findProgram, launch, type Machine, runnable, thisMachine } from './programs'
import { withoutSessionMarkers } from './session-markers'
import { type RunnerJob, writeRunner } from './terminal-runner'

export interface TerminalRequest {
  /** A name or a path. Null picks the first known terminal that is installed. */
  terminal: string | null
  folder: string
  /** A program and its arguments. */
  command: readonly string[]
  /** Variables to set for the command, or with null to remove. */
  env?: RunnerJob['variables']
}

const ADVICE = 'Set "terminal" in the settings to the name or path of your terminal.'

/** Opens a terminal window in a folder and runs a command there, with its words as they are. */
export async function openTerminal(request: TerminalRequest, given?: Machine): Promise<void> {
  const machine = given ?? (await thisMachine())
  const folder = path.resolve(request.folder)
  if (!existsSync(folder)) {
    throw new BatonError('not-found', `The folder ${folder} no longer exists.`, { path: folder })
  }
  // Baton may have been started from within an agent's session.
  const variables = { ...withoutSessionMarkers(machine.env), ...request.env }
  const changed = Object.entries({ ...machine.env, ...variables })
  const env = Object.fromEntries(changed.map(([name, value]) => [name, value ?? undefined]))
  const [name = '', ...args] = request.command
  const program = findProgram(name, machine)
  if (!program) {
    throw new BatonError('not-found', `${name} was not found. Install it, or add it to PATH.`)
  }
  const job = { folder, variables, command: runnable(program, args, machine) }
  const runner = await writeRunner(job, machine.platform)
  try {
    const terminal = findTerminal(request.terminal, machine)
    const command = terminalCommand(terminal, runner, machine.platform)
    await launch(command, { cwd: folder, env, advice: ADVICE })
  } catch (error) {
    await runner.discard()
    throw error
  }
}

/** The program, or on macOS the app, that `openTerminal` would start. */
export function findTerminal(chosen: string | null, machine: Machine): string {
  const isMac = machine.platform === 'darwin'
  const knownApp = (name: string): string | undefined =>
    isMac && !name.includes('/') ? macTerminalApp(name) : undefined
  for (const name of chosen === null ? usualTerminals(machine) : [chosen]) {
    const app = isMac && isMacApp(name) ? name : knownApp(name)
    const found = (app ? findMacApp(app, machine.env) : null) ?? findProgram(name, machine)
    if (found) return found
  }
  // macOS itself may know where else it is installed.
  const elsewhere = chosen && knownApp(chosen)
  if (elsewhere) return elsewhere
  const cause = chosen === null ? 'No terminal was found.' : `${chosen} was not found.`
  throw new BatonError('unavailable', `${cause} ${ADVICE}`)
}
