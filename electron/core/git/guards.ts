import { devNull } from 'node:os'

/** Overrides of settings that write the index, run a program or change the output's shape. */
export const SAFE_CONFIG = [
  'diff.autoRefreshIndex=false',
  'core.fsmonitor=false',
  `core.hooksPath=${devNull}`,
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
  'cat-file',
  'check-ignore',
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
])

export function guardArguments([command = '', ...rest]: readonly string[]): string[] {
  return [command, ...(GUARD_FLAGS[command] ?? []), ...rest]
}

/** False only for commands known never to pass a working file through a filter. */
export function readsWorkingTree([command = '', ...flags]: readonly string[]): boolean {
  const listsIndex = command === 'ls-files' && flags.every((flag) => flag === '-z')
  return !listsIndex && !OBJECT_COMMANDS.has(command)
}

export function gitEnvironment(inherited: NodeJS.ProcessEnv): Record<string, string> {
  const variables: Record<string, string> = {}
  for (const [name, value] of Object.entries(inherited)) {
    // Inside a git hook, GIT_DIR and its kin would point every command at the hook's repository.
    if (value !== undefined && !/^GIT_(?!CONFIG_NOSYSTEM$)/i.test(name)) variables[name] = value
  }
  return {
    ...variables,
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_TERMINAL_PROMPT: '0',
    GCM_INTERACTIVE: 'never',
    // Failures are recognised by their English words.
    LC_ALL: 'C',
  }
}

/** A pathspec that matches this path alone, even one such as `app/[id]/page.tsx`. */
export function literal(relativePath: string): string {
  return `:(literal)${relativePath}`
}
