import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { findOnPath } from '../../scripts/tools/programs'

export type Environment = Record<string, string>

/** The one folder on a test's PATH. Put stand-ins for other programs here. */
export function programsFolder(home: string) {
  return path.join(home, '.test-programs')
}

/** Lets Baton find these of the machine's programs, beside git. */
export function allowPrograms(home: string, ...names: string[]) {
  mkdirSync(programsFolder(home), { recursive: true })
  for (const name of names) {
    const link = path.join(programsFolder(home), name)
    if (!existsSync(link)) symlinkSync(installed(name), link)
  }
}

/** An environment built from nothing, so that no test can reach the user's files or agents. */
export function environmentFor(home: string, extra: Environment = {}): Environment {
  const common = { BATON_HOME: home, HOME: home, GIT_CONFIG_NOSYSTEM: '1', TZ: 'UTC' }
  if (process.platform === 'win32') {
    // Git for Windows does not run through a link.
    const PATH = [programsFolder(home), path.dirname(installed('git.exe'))].join(path.delimiter)
    // Without PATHEXT, PowerShell opens even an `.exe` as a document, in a window of its own.
    const system = { SYSTEMROOT: process.env.SYSTEMROOT!, PATHEXT: '.COM;.EXE;.BAT;.CMD' }
    return { ...common, ...system, PATH, USERPROFILE: home, ...extra }
  }
  allowPrograms(home, 'git')
  // With TERM set, Baton on macOS does not ask the user's shell for its PATH.
  return { ...common, PATH: programsFolder(home), LANG: 'C.UTF-8', TERM: 'xterm', ...extra }
}

function installed(name: string) {
  const program = findOnPath(name)
  if (!program) throw new Error(`This test needs ${name} on the PATH.`)
  return program
}
