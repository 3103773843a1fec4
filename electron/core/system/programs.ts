import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Options, Result } from 'execa'
import memoize from 'memoize'
import { whichCommandSync } from 'which-command'
import { BatonError } from '../../../shared/errors'
import { readSmallFile } from './files'
import type { Environment } from './places'
import { inSystem32 } from './processes'
import { cmdArguments, isCmd, NO_SEARCH_IN_FOLDER, npmShimTarget } from './windows-command-line'

/** Where programs are looked up and started. */
export interface Machine {
  platform: string
  env: Environment
}

export type Command = readonly [program: string, ...args: string[]]

type Ending = Pick<Result, 'failed' | 'signal' | 'exitCode' | 'code'>

const SHELL_TIMEOUT_MS = 3000
/** A program that cannot start, for want of a display or over a bad flag, exits within this. */
const STARTUP_GRACE_MS = 400
const WINDOWS_EXTENSIONS = '.exe;.com;.cmd;.bat'

const shellVariables = memoize((): Promise<Environment> =>
  Promise.race([
    import('shell-env').then(({ shellEnv }) => shellEnv()),
    sleep(SHELL_TIMEOUT_MS, {}, { ref: false }),
  ]),
)

/** This process's machine. An app started from the macOS Dock lacks what the shell sets, so that is added. */
export async function thisMachine(): Promise<Machine> {
  const { platform, env } = process
  if (platform !== 'darwin' || env['TERM']) return { platform, env }
  const shell = await shellVariables()
  const PATH = [shell['PATH'], env['PATH']].filter(Boolean).join(path.delimiter)
  return { platform, env: { ...shell, ...env, PATH } }
}

/**
 * The full path of a program given by name or by absolute path, or null if it is not installed.
 * Start no program by its bare name: Windows would look for it in the current folder first.
 */
export function findProgram(name: string, { env }: Pick<Machine, 'env'>): string | null {
  // A relative entry would run whatever a cloned repository put in the current folder.
  const folders = (env['PATH'] ?? env['Path'] ?? '')
    .split(path.delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => path.isAbsolute(folder))
  // The library searches `cwd` as Windows does, so that must be a folder which is searched anyway.
  const cwd = path.isAbsolute(name) ? path.dirname(name) : folders[0]
  if (cwd === undefined) return null
  const options = { cwd, path: folders.join(path.delimiter), pathExt: WINDOWS_EXTENSIONS }
  return whichCommandSync(name, options) ?? null
}

/** `code` for `C:\Apps\Code.exe`: the key under which a program's flags are listed. */
export function programName(program: string): string {
  return path.win32
    .basename(program)
    .toLowerCase()
    .replace(/(64)?\.(exe|com|cmd|bat|sh|app)$/, '')
}

/** What to start for a program. Windows runs a batch file only through `cmd`. */
export function runnable(
  program: string,
  args: readonly string[],
  machine: Pick<Machine, 'env'> = process,
): Command {
  if (!/\.(cmd|bat)$/i.test(program)) return [program, ...args]
  // An agent that npm installed is started without its batch file, which could take no prompt.
  const target = npmShimTarget(readSmallFile(program) ?? '')
  if (!target) return inCmd([program, ...args])
  const beside = (file: string): string => path.join(path.dirname(program), ...file.split('\\'))
  if (!target.needsNode) return [beside(target.file), ...args]
  const node = findProgram(beside('node.exe'), machine) ?? findProgram('node.exe', machine)
  return node ? [node, beside(target.file), ...args] : inCmd([program, ...args])
}

export function inCmd(words: Command): Command {
  const args = cmdArguments(words)
  if (args) return [inSystem32('cmd.exe'), ...args]
  const message = `${words[0]} is a batch file, which cannot be given this text. Use the program's .exe instead.`
  throw new BatonError('refused', message, { path: words[0] })
}

/** Runs a program with these variables and no others. `failure` is null if it exited with 0. */
export async function runToEnd(
  [program, ...args]: Command,
  options: Pick<Options, 'cwd' | 'input' | 'timeout' | 'stdout' | 'stderr'> & { env: Environment },
): Promise<{ failure: string | null; exitCode: number | undefined; stderr: string }> {
  const { execa } = await import('execa')
  const result = await execa(program, args, { ...options, extendEnv: false, reject: false })
  return {
    failure: failureCause(result),
    exitCode: result.exitCode,
    stderr: String(result.stderr ?? ''),
  }
}

/** Starts a program that outlives Baton. `advice` ends the message if it fails at once. */
export async function launch(
  [program, ...args]: Command,
  { cwd, env, advice }: { cwd: string; env: Environment; advice: string },
): Promise<void> {
  // With this variable, an editor built on Electron would start as plain Node.
  const { ELECTRON_RUN_AS_NODE, ...childEnv } = env
  const { execa } = await import('execa')
  const child = execa(program, args, {
    cwd,
    env: { ...childEnv, ...(isCmd(program) && NO_SEARCH_IN_FOLDER) },
    windowsVerbatimArguments: isCmd(program),
    extendEnv: false,
    detached: true,
    windowsHide: false,
    stdio: 'ignore',
    reject: false,
  })
  const cause = await Promise.race([
    child.then(failureCause),
    sleep(STARTUP_GRACE_MS, null, { ref: false }),
  ])
  child.unref()
  if (cause === null) return
  const message = `${program} did not start (${cause}). ${advice}`
  throw new BatonError('unavailable', message, { path: program })
}

function failureCause({ failed, signal, exitCode, code }: Ending): string | null {
  return failed ? (signal ?? code ?? `exit code ${String(exitCode)}`) : null
}

/** In quotes. PowerShell takes curly ones for quotes too. */
export const powerShellText = (text: string): string => `'${text.replace(/['‘’‚‛]/g, '$&$&')}'`

/** A command line to paste into a shell: POSIX, or PowerShell on Windows. */
export function shellQuote(words: readonly string[], platform: string = process.platform): string {
  if (platform !== 'win32') {
    const isPlain = (word: string): boolean => /^[\w@%+:,./-]+$/.test(word)
    return words
      .map((word) => (isPlain(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
      .join(' ')
  }
  const line = words
    .map((word) => (/^[\w:\\/-]+$/.test(word) ? word : powerShellText(word)))
    .join(' ')
  // A quoted program is run only after `&`.
  return line.startsWith("'") ? `& ${line}` : line
}

/** A line to paste into a shell, which runs a command in a folder with these variables set. */
export function shellLine(
  folder: string,
  variables: Readonly<Record<string, string | null>>,
  command: readonly string[],
  platform: string = process.platform,
): string {
  const quote = (...words: string[]): string => shellQuote(words, platform)
  const set = Object.entries(variables).flatMap(([name, value]) =>
    value === null ? [] : { name, value },
  )
  if (platform !== 'win32') {
    const assignments = set.map(({ name, value }) => `${name}=${quote(value)}`)
    return `${quote('cd', folder)} && ${[...assignments, quote(...command)].join(' ')}`
  }
  return [
    `${quote('Set-Location', '-LiteralPath', folder)} -ErrorAction Stop`,
    ...set.map(({ name, value }) => quote('Set-Item', `Env:${name}`, value)),
    quote(...command),
  ].join('; ')
}
