import { existsSync } from 'node:fs'
import { BatonError, messageOf } from '../../../shared/errors'
import { gitEnvironment, guardArguments, readsWorkingTree, SAFE_CONFIG } from './guards'

export interface RunOptions {
  /** Exit codes that are answers rather than failures. `[0]` unless given. */
  accept?: readonly number[]
  /** A failure whose message matches is an answer too. */
  acceptIf?: RegExp
  input?: string | Buffer
  signal?: AbortSignal | undefined
}

export interface GitResult<Output> {
  stdout: Output
  exitCode: number
}

/** `args` starts with the subcommand. Put `--end-of-options` before revisions from outside. */
export interface Git {
  readonly folder: string
  run: (args: readonly string[], options?: RunOptions) => Promise<GitResult<string>>
  runBytes: (args: readonly string[], options?: RunOptions) => Promise<GitResult<Buffer>>
}

export interface GitOptions {
  /** Replaces `process.env`. */
  environment?: NodeJS.ProcessEnv
  /** How long git may stay silent before it is stopped. */
  timeoutMs?: number
  /** Stops every command, unless one brings its own signal. */
  signal?: AbortSignal | undefined
}

export type GitProblem =
  'no-git' | 'missing-folder' | 'not-a-repository' | 'dubious-ownership' | 'timeout' | 'failed'

export class GitError extends BatonError {
  readonly problem: GitProblem

  constructor(problem: GitProblem, message: string, folder: string) {
    super('git', message, { path: folder })
    this.problem = problem
  }
}

interface Finished {
  stdout: Buffer
  stderr: string
  exitCode: number
}

/** A partial clone lacks old contents, and Baton fetches nothing. */
export const LACKS_CONTENT = /unable to read [\da-f]{40}|from promisor remote/

const DEFAULT_TIMEOUT_MS = 30_000

/** Runs nothing until asked. The queries expect `folder` to be the root of a worktree. */
export function openGit(folder: string, settings: GitOptions = {}): Git {
  async function runWith(
    config: string[],
    args: readonly string[],
    { accept = [0], acceptIf, input = '', signal = settings.signal }: RunOptions,
  ): Promise<GitResult<Buffer>> {
    const finished = await spawnGit(folder, { ...settings, signal }, config, args, input)
    const isAnswer = accept.includes(finished.exitCode) || acceptIf?.test(finished.stderr)
    if (!isAnswer) throw explain(folder, args, finished)
    return { stdout: finished.stdout, exitCode: finished.exitCode }
  }

  /** Clean filters run whenever git reads a working file, and have no switch of their own. */
  async function blankedFilters({ signal }: RunOptions): Promise<string[]> {
    const listing = ['config', '-z', '--name-only', '--get-regexp', '^filter\\.']
    const { stdout } = await runWith([], listing, { accept: [0, 1], signal })
    const keys = stdout.toString().split('\0').filter(Boolean)
    const filters = new Set(keys.map((key) => key.slice(0, key.lastIndexOf('.'))))
    return [...filters].flatMap((filter) => {
      if (!filter.includes('=')) {
        return ['clean=', 'smudge=', 'process=', 'required=false'].map((end) => `${filter}.${end}`)
      }
      throw new GitError(
        'failed',
        `${folder} configures ${filter}, which Baton cannot turn off.`,
        folder,
      )
    })
  }

  const runBytes: Git['runBytes'] = async (args, options = {}) =>
    runWith(readsWorkingTree(args) ? await blankedFilters(options) : [], args, options)

  return {
    folder,
    runBytes,
    async run(args, options) {
      const { stdout, exitCode } = await runBytes(args, options)
      return { stdout: stdout.toString(), exitCode }
    },
  }
}

async function spawnGit(
  folder: string,
  { environment = process.env, timeoutMs = DEFAULT_TIMEOUT_MS, signal }: GitOptions,
  extraConfig: string[],
  args: readonly string[],
  input: string | Buffer,
): Promise<Finished> {
  const { simpleGit, GitPluginError } = await import('simple-git')
  if (!existsSync(folder)) {
    throw new GitError('missing-folder', `The folder ${folder} does not exist.`, folder)
  }
  const config = [...SAFE_CONFIG, ...extraConfig]
  const variables = gitEnvironment(environment)
  const outcomes: Finished[] = []
  try {
    await simpleGit({
      baseDir: folder,
      config,
      allowConfig: config.map((setting) => setting.slice(0, setting.indexOf('='))),
      allowEnvironment: Object.keys(variables),
      unsafe: { recommended: true },
      timeout: { block: timeoutMs },
      // By default a busy process can lose the end of the output, 50 ms after git exits.
      completion: { onClose: true, onExit: false },
      ...(signal && { abort: signal }),
      // A buffer, even an empty one, makes simple-git close stdin.
      input: () => Buffer.from(input),
      errors(error, { stdOut, stdErr, exitCode }) {
        if (error instanceof GitPluginError) return error
        const stderr = Buffer.concat(stdErr).toString()
        outcomes.push({ stdout: Buffer.concat(stdOut.splice(0)), stderr, exitCode })
        return undefined
      },
    })
      .env(variables)
      .outputHandler((_command, _stdout, stderr) => {
        // simple-git waits 50 ms more for a command that printed nothing. An empty chunk spares that.
        queueMicrotask(() => stderr.emit('data', Buffer.alloc(0)))
      })
      .raw(guardArguments(args))
  } catch (error) {
    signal?.throwIfAborted()
    if (error instanceof GitPluginError && error.plugin === 'timeout') {
      const message = `git ${args[0] ?? ''} gave no answer for ${timeoutMs / 1000} s in ${folder}.`
      throw new GitError('timeout', message, folder)
    }
    throw new GitError('failed', `git could not run in ${folder}: ${messageOf(error)}`, folder)
  }
  return outcomes[0] ?? { stdout: Buffer.alloc(0), stderr: '', exitCode: -1 }
}

function explain(
  folder: string,
  args: readonly string[],
  { stderr, exitCode }: Finished,
): GitError {
  if (/spawn git ENOENT|xcode-select|xcrun: error/.test(stderr)) {
    return new GitError('no-git', 'git is not installed, or is not on the PATH.', folder)
  }
  if (/dubious ownership|unsafe repository/.test(stderr)) {
    const message = `git does not trust ${folder}, which another user owns. If you do, add it to git's safe.directory setting.`
    return new GitError('dubious-ownership', message, folder)
  }
  if (/not a git repository|must be run in a work tree/i.test(stderr)) {
    return new GitError('not-a-repository', `${folder} is not in a git repository.`, folder)
  }
  const lines = stderr.split('\n').filter(Boolean)
  const cause = lines.find((line) => /^(fatal|error):/.test(line)) ?? lines[0] ?? `exit ${exitCode}`
  return new GitError('failed', `git ${args[0] ?? ''} failed in ${folder}: ${cause}`, folder)
}
