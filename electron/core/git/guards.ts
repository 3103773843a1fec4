import { devNull } from 'node:os'
import type { Environment } from '../system/places'
import { type Git, type GitIdentity, isWriter } from './open'

export const NO_HOOKS = `core.hooksPath=${devNull}`

/** Overrides of settings that write the index, run a program or change the output's shape. */
export const SAFE_CONFIG = [
  'diff.autoRefreshIndex=false',
  'core.fsmonitor=false',
  'log.showSignature=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'core.quotePath=false',
  'diff.noprefix=false',
  'diff.mnemonicPrefix=false',
  'diff.relative=false',
  'diff.suppressBlankEmpty=false',
  'log.follow=false',
  'log.showRoot=true',
  'i18n.logOutputEncoding=UTF-8',
]

// Looking inside a submodule would run the filters of its own configuration.
const SKIP_SUBMODULE_FILES = '--ignore-submodules=dirty'
const PLAIN_DIFF = ['--no-ext-diff', '--no-textconv', '--no-color', '--submodule=short']

const GUARD_FLAGS: Partial<Record<string, string[]>> = {
  status: [SKIP_SUBMODULE_FILES],
  diff: [...PLAIN_DIFF, SKIP_SUBMODULE_FILES],
  'diff-index': [...PLAIN_DIFF, SKIP_SUBMODULE_FILES],
  'diff-files': [...PLAIN_DIFF, SKIP_SUBMODULE_FILES],
  'diff-tree': PLAIN_DIFF,
  log: PLAIN_DIFF,
  show: PLAIN_DIFF,
  blame: ['--no-textconv'],
  grep: ['--no-textconv', '--no-color', '--no-recurse-submodules', '--no-column'],
}

const OBJECT_COMMANDS = new Set([
  'check-ignore',
  'check-ref-format',
  'config',
  'diff-tree',
  'for-each-ref',
  'grep',
  'log',
  'ls-tree',
  'merge-base',
  'rev-list',
  'rev-parse',
  'show',
  'symbolic-ref',
  'version',
])

export function guardArguments([command = '', ...rest]: readonly string[]): string[] {
  return [command, ...(GUARD_FLAGS[command] ?? []), ...rest]
}

/** False only for commands known never to pass a working file through a filter. */
export function readsWorkingTree([command = '', ...flags]: readonly string[]): boolean {
  const listsIndex =
    command === 'ls-files' && flags.every((flag) => /^(?:-[zt]$|--stage$|--$|:)/.test(flag))
  return !listsIndex && !OBJECT_COMMANDS.has(command)
}

/** Inside a git hook, GIT_DIR and its kin would point every command at the hook's repository. */
function guardedEnvironment(inherited: Environment, keptGitVariables: RegExp): Environment {
  const kept = Object.entries(inherited).filter(
    ([name, value]) => value !== undefined && (!/^GIT_/i.test(name) || keptGitVariables.test(name)),
  )
  return {
    ...Object.fromEntries(kept),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GCM_INTERACTIVE: 'never',
    // Failures are recognised by their English words.
    LC_ALL: 'C',
  }
}

export function readerEnvironment(inherited: Environment): Environment {
  return {
    ...guardedEnvironment(inherited, /^GIT_CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)$/i),
    GIT_NO_LAZY_FETCH: '1',
  }
}

/** Keeps the user's ways to reach a remote, and takes away every way to ask for a password. */
function writerEnvironment({ ELECTRON_RUN_AS_NODE, ...inherited }: Environment): Environment {
  const kept = /^GIT_(?:SSH|SSL_|PROXY_|HTTP_|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)$|ALLOW_PROTOCOL$)/
  return {
    ...guardedEnvironment(inherited, kept),
    GIT_EDITOR: 'true',
    GIT_ASKPASS: '',
    // An ssh that a filter or signing starts must ask this program, which is none, and not the terminal.
    SSH_ASKPASS: '',
    SSH_ASKPASS_REQUIRE: 'force',
  }
}

export const guardedEnvironmentFor = (git: Git): Environment =>
  isWriter(git)
    ? writerEnvironment(git.machine.env)
    : readerEnvironment(git.environment ?? process.env)

export function identityVariables({ name, email }: GitIdentity): Environment {
  return {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_COMMITTER_NAME: name,
    GIT_COMMITTER_EMAIL: email,
  }
}

/** A pathspec that matches this path alone, even one such as `app/[id]/page.tsx`. */
export function literal(relativePath: string): string {
  return `:(literal)${relativePath}`
}
