/** Runs the built `baton` on a home. The test runners build it first when it is out of date. */
import { BATON, NODE_COMPILE_CACHE } from '../../scripts/tools/programs'
import { isRunnerFree, runInRunner } from './command-runner'
import { type Environment, environmentFor } from './environment'
import { startProcess } from './processes'

export interface BatonOptions {
  /** The home, unless given. */
  cwd?: string
  /** Added to an environment that holds nothing of the user's. */
  env?: Environment
  input?: string
}

/** For a command that keeps running. The caller stops it. */
export function startBaton(home: string, args: string[], { cwd = home, env }: BatonOptions = {}) {
  return startProcess(process.execPath, [BATON, ...args], {
    cwd,
    env: environmentFor(home, { NODE_COMPILE_CACHE, ...env }),
  })
}

/** These read stdin, or take over the process. */
const OWN_PROCESS_COMMANDS = ['hook', 'mcp', 'serve']
/** Node reads these only as it starts. */
const START_VARIABLE = /^(NODE_|LANG|LC_)/

/** Commands share a process. One gets its own if it needs that, or if another is still running. */
export function runBaton(home: string, args: string[], options: BatonOptions = {}) {
  const { cwd = home, env = {}, input } = options
  const needsOwnProcess =
    input !== undefined ||
    args.some((arg) => OWN_PROCESS_COMMANDS.includes(arg)) ||
    Object.keys(env).some((name) => START_VARIABLE.test(name))
  if (!needsOwnProcess && isRunnerFree()) {
    return runInRunner({ args, cwd, env: environmentFor(home, env) })
  }
  const { child, finished } = startBaton(home, args, options)
  child.stdin.end(input)
  return finished
}

/** What the command prints with `--json`. Throws unless it exits with 0. */
export async function batonJson(home: string, args: string[], options: BatonOptions = {}) {
  const { code, stdout, stderr } = await runBaton(home, ['--json', ...args], options)
  if (code !== 0) throw new Error(`baton ${args.join(' ')} exited with ${code}: ${stderr}`)
  return JSON.parse(stdout)
}

/** `baton serve`, once it listens. The caller stops it. */
export async function startServe(home: string, args: string[] = [], options: BatonOptions = {}) {
  const started = startBaton(home, ['serve', ...args], options)
  const url = await started.firstLine()
  const { origin, searchParams } = new URL(url)
  return { ...started, url, origin, token: searchParams.get('token')! }
}
