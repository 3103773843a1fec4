import { BatonError } from '../../../../shared/errors'
import type { Git } from '../../git'
import { gitEnvironment, guardArguments, SAFE_CONFIG } from '../../git/guards'
import type { GitResult, RunOptions } from '../../git/run'
import type { Environment } from '../../system/places'
import { findProgram, type Machine } from '../../system/programs'
import type { Me } from '../workspace/people'
import { ProgramError, runProgram } from './run-program'

export interface WriteOptions extends RunOptions {
  env?: Environment
  /** The user's own checks before a commit or a push. Otherwise no hook runs. */
  runsHooks?: boolean
}

/**
 * Git for changes that the user asked for. Unlike `openGit` it keeps the repository's filters, which
 * Git LFS and git-crypt depend on, and the user's ways to reach a remote.
 */
export interface Writer extends Git {
  run: (args: readonly string[], options?: WriteOptions) => Promise<GitResult<string>>
  /** The first line of the output. */
  line: (args: readonly string[], options?: WriteOptions) => Promise<string>
  /** For `fetch` and `push`. Only these stop when Baton closes: local work is left to finish. */
  overNetwork: (args: readonly string[], options?: WriteOptions) => Promise<GitResult<string>>
}

const LOCAL_SILENCE_MS = 120_000
const NETWORK_SILENCE_MS = 30_000
const KEPT_VARIABLES = /^GIT_(?:SSH|SSL_|PROXY_|HTTP_|CONFIG_(?:GLOBAL|SYSTEM)$|ALLOW_PROTOCOL$)/
const NO_PROMPTS = { GIT_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GIT_EDITOR: 'true' }
const PROGRESS = /^(?:remote: )?(?:\w+ (?:objects|deltas)|Delta compression|Total \d|$)|^hint:/

export function openWriter(folder: string, machine: Machine, closing?: AbortSignal): Writer {
  const kept = Object.entries(machine.env).filter(([name]) => KEPT_VARIABLES.test(name))
  const { SSH_ASKPASS, ELECTRON_RUN_AS_NODE, GIT_NO_LAZY_FETCH, ...guarded } = gitEnvironment(
    machine.env,
  )
  const environment: Environment = { ...guarded, ...Object.fromEntries(kept), ...NO_PROMPTS }

  async function runBytes(
    args: readonly string[],
    { accept = [0], input, env, runsHooks = false, signal }: WriteOptions = {},
    silenceMs = LOCAL_SILENCE_MS,
  ): Promise<GitResult<Buffer>> {
    const program = await findProgram('git', machine)
    if (!program) throw new BatonError('git', 'git is not installed, or is not on the PATH.')
    const config = SAFE_CONFIG.filter((one) => !runsHooks || !one.startsWith('core.hooksPath='))
    const { stdout, stderr, exitCode } = await runProgram(
      program,
      [...config.flatMap((one) => ['-c', one]), ...guardArguments(args)],
      { cwd: folder, env: { ...environment, ...env }, input, silenceMs, signal },
    )
    if (exitCode !== null && accept.includes(exitCode)) return { stdout, exitCode }
    const lines = stderr
      .split(/[\r\n]+/)
      .map((line) => line.trim())
      .filter((line) => !PROGRESS.test(line))
    const cause = exitCode === null ? `no answer for ${silenceMs / 1000} s` : causeIn(lines)
    throw new ProgramError('git', `git ${args[0] ?? ''} failed: ${cause}`, lines)
  }

  const asText = ({ stdout, exitCode }: GitResult<Buffer>): GitResult<string> => ({
    stdout: stdout.toString(),
    exitCode,
  })
  const run: Writer['run'] = async (args, options) => asText(await runBytes(args, options))
  const line: Writer['line'] = async (args, options) =>
    (await run(args, options)).stdout.split('\n', 1)[0] ?? ''

  return {
    folder,
    runBytes,
    run,
    line,
    async overNetwork([command = '', ...rest], options) {
      const ownSsh =
        environment['GIT_SSH_COMMAND'] ??
        environment['GIT_SSH'] ??
        (await line(['config', 'core.sshCommand'], { accept: [0, 1] }))
      const env = ownSsh ? {} : { GIT_SSH_COMMAND: 'ssh -o BatchMode=yes' }
      // Progress keeps a long transfer from counting as silence.
      const args = [command, '--progress', '--recurse-submodules=no', ...rest]
      return asText(await runBytes(args, { ...options, env, signal: closing }, NETWORK_SILENCE_MS))
    },
  }
}

function causeIn(lines: readonly string[]): string {
  const telling = [/^! \[/, /denied|^ssh:/i, /^(?:fatal|error):/, /./]
  const found = telling.map((pattern) => lines.find((line) => pattern.test(line))).find(Boolean)
  return (found ?? 'it gave no reason').replace(/^(?:fatal|error): |^! /, '').replace(/\s+/g, ' ')
}

/** Git refuses to commit without an address, which someone who only reads handoffs may never have set. */
export function signedBy({ gitName, gitEmail, author }: Me): Environment {
  const email = gitEmail ?? `${author}@invalid`
  return {
    GIT_AUTHOR_NAME: gitName,
    GIT_AUTHOR_EMAIL: email,
    GIT_COMMITTER_NAME: gitName,
    GIT_COMMITTER_EMAIL: email,
  }
}
