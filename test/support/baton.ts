/** Runs the built `baton` on a home. The test runners build it first when it is out of date. */
import path from 'node:path'
import { BATON, ROOT } from '../../scripts/tools/programs'
import { type Environment, environmentFor } from './environment'
import { startProcess } from './processes'

/** Spares each run about a tenth of its time. */
const NODE_COMPILE_CACHE = path.join(ROOT, 'node_modules/.cache/compiled')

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

export function runBaton(home: string, args: string[], options: BatonOptions = {}) {
  const { child, finished } = startBaton(home, args, options)
  child.stdin.end(options.input)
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
