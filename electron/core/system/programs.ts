import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Options, Result } from 'execa'
import memoize from 'memoize'
import { whichCommandSync } from 'which-command'
import { BatonError } from '../../../shared/errors'
import type { Environment } from './places'
import { inSystem32 } from './processes'

/** Where programs are looked up and started. */
export interface Machine {
  platform: string
  env: Environment
}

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

export function findFirstProgram(names: readonly string[], machine: Machine): string | null {
  for (const name of names) {
    const program = findProgram(name, machine)
    if (program) return program
  }
  return null
}

/** `code` for `C:\Apps\Code.exe`: the key under which a program's flags are listed. */
export function programName(program: string): string {
  return path.win32
    .basename(program)
    .toLowerCase()
    .replace(/(64)?\.(exe|com|cmd|bat|sh|app)$/, '')
}

/** Windows runs a batch file only through `cmd`, so one gets no argument that `cmd` would act on. */
export function runnable(program: string, args: readonly string[]): [string, ...string[]] {
  if (!/\.(cmd|bat)$/i.test(program)) return [program, ...args]
  if ([program, ...args].every((word) => /^[\p{L}\p{N} _:.\\/@+~-]*$/u.test(word))) {
    return [inSystem32('cmd.exe'), '/d', '/c', 'call', program, ...args]
  }
  throw new BatonError(
    'refused',
    `${program} is a batch file, which cannot be given this text safely. Use the program's .exe instead.`,
    { path: program },
  )
}

/** Runs a program with these variables and no others. `failure` is null if it exited with 0. */
export async function runToEnd(
  [program, ...args]: readonly [string, ...string[]],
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
  [program, ...args]: readonly [string, ...string[]],
  { cwd, env, advice }: { cwd: string; env: Environment; advice: string },
): Promise<void> {
  // With this variable, an editor built on Electron would start as plain Node.
  const { ELECTRON_RUN_AS_NODE, ...childEnv } = env
  const { execa } = await import('execa')
  const child = execa(program, args, {
    cwd,
    env: childEnv,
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

/** A command line to paste into a shell: POSIX, or PowerShell on Windows. */
export function shellQuote(words: readonly string[], platform: string = process.platform): string {
  if (platform !== 'win32') {
    const isPlain = (word: string): boolean => /^[\w@%+:,./-]+$/.test(word)
    return words
      .map((word) => (isPlain(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
      .join(' ')
  }
  // PowerShell also takes curly quotes for quotes, and needs `&` to run a quoted program.
  const line = words
    .map((word) => (/^[\w:\\/-]+$/.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`))
    .join(' ')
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
