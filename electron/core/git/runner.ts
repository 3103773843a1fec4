// Starts git for this folder's queries and commands. Only `object-reader.ts` keeps a git of its own.
import { existsSync } from 'node:fs'
import type { SimpleGit } from 'simple-git'
import { messageOf } from '../../../shared/errors'
import { keptInLook } from '../system/one-look'
import type { Environment } from '../system/places'
import { runProgram } from '../system/run-program'
import {
  guardArguments,
  NO_HOOKS,
  guardedEnvironmentFor,
  readsWorkingTree,
  SAFE_CONFIG,
} from './guards'
import { type Git, GitError, type GitWriter, isWriter, openGit } from './open'
import { findGit } from './program'

export interface RunOptions {
  /** Exit codes that are answers rather than failures. `[0]` unless given. */
  accept?: readonly number[]
  /** A failure whose message matches is an answer too. */
  acceptIf?: RegExp
  input?: string | Buffer
  variables?: Environment
  /** As `key=value`, for this command alone. */
  config?: readonly string[]
}

/** The methods of simple-git that touch no working file, and so need no guard of their own. */
type Reading = Pick<SimpleGit, 'binaryCatFile' | 'catFile'>

const DEFAULT_TIMEOUT_MS = 30_000
const WRITTEN_KEYS = ['branch.*.remote', 'branch.*.merge']
const PROGRESS = /^(?:remote: )?(?:\w+ (?:objects|deltas)|Delta compression|Total \d|$)|^hint:/

/**
 * For what simple-git has no method for, or would parse with loss. `args` starts with the
 * subcommand. Put `--end-of-options` before revisions from outside. Within one look, a reader's
 * question starts git only the first time.
 */
export async function runGit(
  git: Git,
  args: readonly string[],
  options: Omit<RunOptions, 'config'> = {},
): Promise<string> {
  async function run(): Promise<string> {
    const filters = !isWriter(git) && readsWorkingTree(args) ? await blankedFilters(git) : []
    const raw = (client: Reading): Promise<string> =>
      (client as SimpleGit).raw(guardArguments(args))
    return withSimpleGit(git, raw, { ...options, config: filters })
  }
  if (isWriter(git)) return run()
  const question = JSON.stringify([git.folder, args, options, options.acceptIf?.source])
  const first = keptInLook(question, () => ({
    value: { git, answer: run() },
    outlastsWriting: args[0] === 'config',
  }))
  if (!first) return run()
  return first.answer.catch((error: unknown) => {
    // Whoever asked first may have had less patience.
    const isMorePatient = (git.timeoutMs ?? Infinity) > (first.git.timeoutMs ?? Infinity)
    if (isMorePatient && error instanceof GitError && error.problem === 'timeout') return run()
    throw error
  })
}

/** Calls one method of simple-git, with Baton's guards and errors. */
export async function withSimpleGit<Handle extends Git, Result>(
  git: Handle,
  call: (client: Handle extends GitWriter ? SimpleGit : Reading) => Promise<Result>,
  { accept = [0], acceptIf, input = '', variables, config: ownConfig = [] }: RunOptions = {},
): Promise<Result> {
  const { folder, timeoutMs = DEFAULT_TIMEOUT_MS, signal } = git
  const library = await import('simple-git')
  if (!existsSync(folder)) {
    throw new GitError('missing-folder', `The folder ${folder} does not exist.`, folder)
  }
  const config = [...SAFE_CONFIG, NO_HOOKS, ...ownConfig]
  const env = { ...guardedEnvironmentFor(git), ...variables }
  const client = library
    .simpleGit({
      baseDir: folder,
      binary: requireGit(folder, env),
      config,
      allowConfig: [...config.map((one) => one.slice(0, one.indexOf('='))), ...WRITTEN_KEYS],
      allowEnvironment: Object.keys(env),
      // The program's path comes from the PATH, and may have brackets or accents in it.
      unsafe: { recommended: true, allowUnsafeCustomBinary: true },
      timeout: { block: timeoutMs },
      // By default a busy process can lose the end of the output, 50 ms after git exits.
      completion: { onClose: true, onExit: false },
      ...(signal && { abort: signal }),
      // A buffer, even an empty one, makes simple-git close stdin.
      input: () => Buffer.from(input),
      // By default a failure that says nothing counts as a success.
      errors(error, { stdErr, exitCode }) {
        if (error instanceof library.GitPluginError) return error
        const said = Buffer.concat(stdErr).toString()
        if (accept.includes(exitCode) || acceptIf?.test(said)) return undefined
        return new library.GitError(undefined, said || `exit ${exitCode}`)
      },
    })
    .env(env)
    .outputHandler((_command, _stdout, stderr) => {
      // simple-git waits 50 ms more for a command that printed nothing. An empty chunk spares that.
      queueMicrotask(() => stderr.emit('data', Buffer.alloc(0)))
    })
  try {
    return await call(client)
  } catch (error) {
    signal?.throwIfAborted()
    if (!(error instanceof library.GitError)) throw error
    const command = error.task?.commands[0] ?? ''
    const isSilent = error instanceof library.GitPluginError && error.plugin === 'timeout'
    if (isSilent) throw silenceError(folder, command, timeoutMs)
    const said = messageOf(error)
    throw folderError(folder, said) ?? commandError(folder, command, said)
  }
}

/**
 * For `fetch`, `push` and `commit`, which start ssh or the user's hooks. Those must find no terminal
 * to prompt on, and must be stopped together with git. simple-git can promise neither.
 */
export async function runGitDetached(
  git: GitWriter,
  args: readonly string[],
  { runsHooks, variables, input }: Pick<RunOptions, 'variables' | 'input'> & { runsHooks: boolean },
): Promise<void> {
  const { folder, timeoutMs = DEFAULT_TIMEOUT_MS, signal } = git
  const config = runsHooks ? SAFE_CONFIG : [...SAFE_CONFIG, NO_HOOKS]
  const env = { ...guardedEnvironmentFor(git), ...variables }
  const { stderr, exitCode } = await runProgram(
    requireGit(folder, env),
    [...config.flatMap((one) => ['-c', one]), ...args],
    { cwd: folder, env, input, silenceMs: timeoutMs, signal },
  )
  const [command = ''] = args
  if (exitCode === null) throw silenceError(folder, command, timeoutMs)
  if (exitCode !== 0) throw commandError(folder, command, stderr)
}

/**
 * Every value of each key, from the repository's settings and the user's. The last one counts.
 * Section and name are in lower case. One start of git serves a whole look.
 */
export async function readSettings(git: Git): Promise<Map<string, string[]>> {
  const reader = isWriter(git) ? openGit(git.folder, { environment: git.machine.env }) : git
  const settings = new Map<string, string[]>()
  const listing = await runGit(reader, ['config', '-z', '--list'])
  for (const [, key = '', value = ''] of listing.matchAll(/([^\n\0]+)\n?([^\0]*)\0/g)) {
    settings.set(key, [...(settings.get(key) ?? []), value])
  }
  return settings
}

/** Clean filters run whenever git reads a working file, and have no switch of their own. */
async function blankedFilters(git: Git): Promise<string[]> {
  const keys = [...(await readSettings(git)).keys()].filter((key) => key.startsWith('filter.'))
  const filters = new Set(keys.map((key) => key.slice(0, key.lastIndexOf('.'))))
  return [...filters].flatMap((filter) => {
    if (!filter.includes('=')) {
      return ['clean=', 'smudge=', 'process=', 'required=false'].map((end) => `${filter}.${end}`)
    }
    const message = `${git.folder} configures ${filter}, which Baton cannot turn off.`
    throw new GitError('failed', message, git.folder)
  })
}

function requireGit(folder: string, env: Environment): string {
  const program = findGit(env)
  if (program === null) throw noGitError(folder)
  return program
}

const noGitError = (folder: string): GitError =>
  new GitError('no-git', 'git is not installed, or is not on the PATH.', folder)

function silenceError(folder: string, command: string, timeoutMs: number): GitError {
  const message = `git ${command} gave no answer for ${timeoutMs / 1000} s in ${folder}.`
  return new GitError('timeout', message, folder)
}

/** What would make any command fail in this folder. */
function folderError(folder: string, said: string): GitError | null {
  if (/xcode-select|xcrun: error/.test(said)) return noGitError(folder)
  if (/dubious ownership|unsafe repository/.test(said)) {
    const message = `git does not trust ${folder}, which another user owns. If you do, add it to git's safe.directory setting.`
    return new GitError('dubious-ownership', message, folder)
  }
  if (!/not a git repository|must be run in a work tree/i.test(said)) return null
  return new GitError('not-a-repository', `${folder} is not in a git repository.`, folder)
}

/** The message quotes git's most telling line: a rejected push, ssh's reason, or git's own. */
function commandError(folder: string, command: string, said: string): GitError {
  const lines = said
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => !PROGRESS.test(line))
  const telling = [/^! \[/, /^(?!warning:).*denied|^ssh:/i, /^(?:fatal|error):/, /./]
  const found = telling.map((pattern) => lines.find((line) => pattern.test(line))).find(Boolean)
  const cause = found?.replace(/^(?:fatal|error): |^! /, '').replace(/\s+/g, ' ')
  const message = `git ${command} failed in ${folder}: ${cause ?? 'it gave no reason'}`
  return new GitError('failed', message, folder, lines)
}
