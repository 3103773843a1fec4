import { existsSync } from 'node:fs'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import {
  findFirstProgram,
  findProgram,
  launch,
  type Machine,
  programName,
  runnable,
  thisMachine,
} from './programs'
import { withoutSessionMarkers } from './session-markers'

export interface TerminalRequest {
  /** A program name or path. Null picks the first known terminal that is installed. */
  terminal: string | null
  folder: string
  /** A program and its arguments. Empty opens the user's shell. */
  command: readonly string[]
  /** Variables to set for the command, or with null to remove. */
  env?: Readonly<Record<string, string | null>>
}

interface Flags {
  folder?: (folder: string) => string[]
  /** What precedes the command's words. */
  run: string[]
}

const workingDirectory = (folder: string): string[] => [`--working-directory=${folder}`]

/** In order of preference. Terminals that take a command only as one shell string are left out. */
const UNIX_TERMINALS: Record<string, Flags> = {
  'xdg-terminal-exec': { run: [] },
  ghostty: { folder: workingDirectory, run: ['-e'] },
  kitty: { folder: (folder) => ['--directory', folder], run: [] },
  wezterm: { folder: (folder) => ['start', '--cwd', folder], run: ['--'] },
  alacritty: { folder: (folder) => ['--working-directory', folder], run: ['-e'] },
  ptyxis: { folder: (folder) => ['--new-window', ...workingDirectory(folder)], run: ['--'] },
  'gnome-terminal': { folder: workingDirectory, run: ['--'] },
  kgx: { folder: workingDirectory, run: ['--'] },
  konsole: { folder: (folder) => ['--workdir', folder], run: ['-e'] },
  'xfce4-terminal': { folder: workingDirectory, run: ['-x'] },
  'mate-terminal': { folder: workingDirectory, run: ['-x'] },
  terminator: { folder: workingDirectory, run: ['-x'] },
  foot: { folder: workingDirectory, run: [] },
  'x-terminal-emulator': { run: ['-e'] },
  xterm: { run: ['-e'] },
}

const MAC_BUNDLES: Record<string, string> = {
  terminal: 'com.apple.Terminal',
  iterm: 'com.googlecode.iterm2',
  iterm2: 'com.googlecode.iterm2',
  ghostty: 'com.mitchellh.ghostty',
}

/** macOS terminals run only files. This one never changes: it reads its words as data. */
const MAC_SCRIPT = `#!/bin/bash
words=()
while IFS= read -r -d '' word; do words+=("$word"); done < "\${0%/*}/words"
/bin/rm -r -- "\${0%/*}"
cd -- "\${words[0]}" && exec "\${words[@]:1}"
`

const ADVICE = 'Set "terminal" in the settings to the name or path of your terminal.'

/** Opens a terminal window in a folder and runs a command there. No shell reads any of its words. */
export async function openTerminal(request: TerminalRequest, given?: Machine): Promise<void> {
  const machine = given ?? (await thisMachine())
  const folder = path.resolve(request.folder)
  if (!existsSync(folder)) {
    throw new BatonError('not-found', `The folder ${folder} no longer exists.`, { path: folder })
  }
  // Baton may have been started from within an agent's session.
  const changes = { ...withoutSessionMarkers(machine.env), ...request.env }
  const words = await commandWords({ ...request, env: changes }, machine)
  const variables = Object.entries({ ...machine.env, ...changes })
  const env = Object.fromEntries(variables.map(([name, value]) => [name, value ?? undefined]))
  const options = { cwd: folder, env, advice: ADVICE }

  const bundle = macBundle(request.terminal, machine)
  if (bundle) {
    const open = await findTerminal('open', machine)
    if (words.length === 0) return launch([open, '-b', bundle, folder], options)
    const script = await writeMacScript([folder, ...words])
    return launch([open, '-b', bundle, script], options).catch(async (error: unknown) => {
      await rm(path.dirname(script), { recursive: true, force: true })
      throw error
    })
  }
  const program = await findTerminal(request.terminal, machine)
  return launch(runnable(program, terminalArguments(program, folder, words)), options)
}

/** The program, or on macOS the app, that `openTerminal` would start. */
export async function chosenTerminal(terminal: string | null, machine: Machine): Promise<string> {
  return macBundle(terminal, machine) ?? findTerminal(terminal, machine)
}

function macBundle(terminal: string | null, { platform }: Machine): string | undefined {
  return platform === 'darwin' ? MAC_BUNDLES[programName(terminal ?? 'terminal')] : undefined
}

async function commandWords(
  { command: [name, ...args], env = {} }: TerminalRequest,
  machine: Machine,
): Promise<string[]> {
  if (name === undefined) return []
  const program = await findProgram(name, machine)
  if (!program) {
    throw new BatonError('not-found', `${name} was not found. Install it, or add it to PATH.`)
  }
  if (machine.platform === 'win32') return runnable(program, args)
  // Many terminals open their windows from a running server, whose environment is not ours.
  const variables = Object.entries(env)
  const removed = variables.flatMap(([variable, value]) => (value === null ? ['-u', variable] : []))
  const set = variables.flatMap(([variable, value]) =>
    value === null ? [] : `${variable}=${value}`,
  )
  return ['/usr/bin/env', ...removed, ...set, program, ...args]
}

async function findTerminal(chosen: string | null, machine: Machine): Promise<string> {
  const { platform, env } = machine
  const unix = Object.keys(UNIX_TERMINALS).filter(
    (name) => name !== 'foot' || env['WAYLAND_DISPLAY'],
  )
  const known = platform === 'win32' ? ['wt', 'conhost'] : [env['TERMINAL'] ?? [], unix].flat()
  const program = await findFirstProgram(chosen === null ? known : [chosen], machine)
  if (program) return program
  const cause = chosen === null ? 'No terminal was found.' : `${chosen} was not found.`
  throw new BatonError('unavailable', `${cause} ${ADVICE}`)
}

function terminalArguments(program: string, folder: string, words: string[]): string[] {
  const name = programName(program)
  // Windows Terminal splits its arguments at `;`, so the folder travels as the working directory.
  if (name === 'wt') return ['-d', '.', ...words.map((word) => word.replaceAll(';', '\\;'))]
  if (name === 'conhost') return words
  const flags = UNIX_TERMINALS[name] ?? { run: ['-e'] }
  return [...(flags.folder?.(folder) ?? []), ...(words.length > 0 ? [...flags.run, ...words] : [])]
}

async function writeMacScript(words: string[]): Promise<string> {
  const folder = await mkdtemp(path.join(tmpdir(), 'baton-'))
  const script = path.join(folder, 'baton.command')
  await writeFile(path.join(folder, 'words'), words.map((word) => `${word}\0`).join(''))
  await writeFile(script, MAC_SCRIPT, { mode: 0o700 })
  return script
}
