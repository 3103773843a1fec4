import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import type { Environment } from '../system/places'
import { findProgram } from '../system/programs'

/** On every Mac. Without Apple's developer tools it only offers to install them, in a dialog. */
const MAC_STUB = '/usr/bin/git'
const MAC_TOOLS_GIT = '/Library/Developer/CommandLineTools/usr/bin/git'
/** An app that is started from the Dock has neither on its PATH. */
const MAC_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin']

const foundByPath = new Map<string, string>()

/**
 * The full path of git, or null if it is not installed. Given the bare name, Windows would run a
 * `git.exe` in the repository.
 */
export function findGit(env: Environment): string | null {
  const searchPath = env['PATH'] ?? env['Path'] ?? ''
  const known = foundByPath.get(searchPath)
  if (known !== undefined && existsSync(known)) return known
  const find = (name: string, PATH: string): string | null => findProgram(name, { env: { PATH } })
  const git = chooseGit(process.platform, searchPath, find, hasDeveloperTools)
  if (git !== null) foundByPath.set(searchPath, git)
  return git
}

export function chooseGit(
  platform: string,
  searchPath: string,
  find: (name: string, searchPath: string) => string | null,
  isStubBacked: () => boolean,
): string | null {
  // A `git.cmd` would need a shell.
  const git = find(platform === 'win32' ? 'git.exe' : 'git', searchPath)
  if (platform !== 'darwin' || git !== MAC_STUB || isStubBacked()) return git
  const others = searchPath.split(':').filter((folder) => !/^\/usr\/bin\/?$/.test(folder))
  return find('git', [...others, ...MAC_FOLDERS].join(':'))
}

/** `xcode-select` answers without the dialog. */
const hasDeveloperTools = (): boolean =>
  existsSync(MAC_TOOLS_GIT) || spawnSync('/usr/bin/xcode-select', ['--print-path']).status === 0
