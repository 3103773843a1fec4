// Terminals split, join and expand their command lines, each in its own way. So a terminal is only
// given a runner: a private script, which deletes itself and starts the command.
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { BatonError } from '../../../shared/errors'
import { POWERSHELL } from './processes'
import { type Command, shellQuote } from './programs'
import {
  argumentLine,
  isCmd,
  MAX_COMMAND_LINE_CHARS,
  NO_SEARCH_IN_FOLDER,
} from './windows-command-line'

export interface RunnerJob {
  folder: string
  command: Command
  /** Null removes one. Many terminals open their windows from a server, which has its own. */
  variables: Readonly<Record<string, string | null>>
}

export interface Runner {
  script: string
  /** The script with what runs it. */
  command: Command
  /** For a terminal that did not start. */
  discard: () => Promise<void>
}

/** Linux starts no program with a longer argument, and the terminal would close without a word. */
const MAX_WORD_BYTES = 128 * 1024 - 1

const tooLongFor = (program: string): BatonError =>
  new BatonError('refused', `This text is longer than the system can give to ${program}.`)

/** Not Baton itself: the app's Electron is no console program, so it cannot pass the keyboard on. */
const POWERSHELL_RUNNER = `$ErrorActionPreference = 'Stop'
$folder, $program, $line, $variables = [IO.File]::ReadAllText("$PSScriptRoot/job").Split([char]0)
[IO.Directory]::Delete($PSScriptRoot, $true)
$start = [Diagnostics.ProcessStartInfo]::new($program, $line)
$start.UseShellExecute = $false
$start.WorkingDirectory = $folder
foreach ($variable in $variables) {
  $name, $value = $variable -split '=', 2
  if ($null -eq $value) { $start.EnvironmentVariables.Remove($name) }
  else { $start.EnvironmentVariables[$name] = $value }
}
$started = [Diagnostics.Process]::Start($start)
$started.WaitForExit()
exit $started.ExitCode
`

export async function writeRunner(job: RunnerJob, platform: string): Promise<Runner> {
  const isWindows = platform === 'win32'
  if (job.command.some((word) => Buffer.byteLength(word) > MAX_WORD_BYTES))
    throw tooLongFor(job.command[0])
  const data = isWindows ? powerShellJob(job) : null
  const folder = await mkdtemp(path.join(tmpdir(), 'baton-'))
  // The terminals of macOS run a file by this ending.
  const script = path.join(folder, isWindows ? 'baton.ps1' : 'baton.command')
  if (data !== null) await writeFile(path.join(folder, 'job'), data)
  await writeFile(script, isWindows ? POWERSHELL_RUNNER : shellScript(job, folder), { mode: 0o700 })
  return {
    script,
    command: isWindows
      ? [POWERSHELL, '-NoProfile', '-ExecutionPolicy', 'Bypass', '-File', script]
      : ['/bin/sh', script],
    discard: () => rm(folder, { recursive: true, force: true }),
  }
}

function shellScript({ folder, command, variables }: RunnerJob, ownFolder: string): string {
  const quote = (...words: string[]): string => shellQuote(words, 'linux')
  const changes = Object.entries(variables)
  const removed = changes.flatMap(([name, value]) => (value === null ? ['-u', name] : []))
  const set = changes.flatMap(([name, value]) => (value === null ? [] : `${name}=${value}`))
  return `#!/bin/sh
command -p rm -r ${quote(ownFolder)}
cd ${quote(folder)} && exec ${quote('/usr/bin/env', ...removed, ...set, ...command)}
`
}

function powerShellJob({ folder, command: [program, ...args], variables }: RunnerJob): string {
  const line = argumentLine(program, args)
  if (program.length + line.length > MAX_COMMAND_LINE_CHARS) throw tooLongFor(program)
  const changes = Object.entries<string | null>({
    ...variables,
    ...(isCmd(program) && NO_SEARCH_IN_FOLDER),
    // `-ExecutionPolicy` is for the runner alone, but would be inherited as this.
    PSExecutionPolicyPreference: null,
  }).map(([name, value]) => (value === null ? name : `${name}=${value}`))
  return [folder, program, line, ...changes].join('\0')
}
