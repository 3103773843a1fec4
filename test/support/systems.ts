/** Marks a test for the systems that can run it. Elsewhere it is reported as skipped, with why. */
import { TestRunner } from 'vitest'

export const IS_WINDOWS = process.platform === 'win32'
export const IS_LINUX = process.platform === 'linux'

/** A Playwright test says so itself, with `test.skip`. */
function skipUnless(canRun: boolean, need: string) {
  if (!canRun) TestRunner.getCurrentTest()?.context.skip(`Not run here: it needs ${need}.`)
}

/** Call it in a test, or in a helper that a test calls. */
export const needsPosix = (need = 'a POSIX shell') => skipUnless(!IS_WINDOWS, need)
export const needsLinux = (need: string) => skipUnless(IS_LINUX, need)

/** The exit code of a process that was killed. Windows has no signals, and gives it a 1. */
export const KILLED_CODE = IS_WINDOWS ? 1 : null

/** The permissions that a file with this mode shows. Windows knows only whether it may be written. */
export const shownMode = (mode: number) => (IS_WINDOWS ? (mode & 0o200 ? 0o666 : 0o444) : mode)

/** The words that run a line in the system's shell: `sh`, or PowerShell. */
export function inShell(line: string): [program: string, args: string[]] {
  if (!IS_WINDOWS) return ['/bin/sh', ['-c', line]]
  const program = `${process.env.SYSTEMROOT}\\System32\\WindowsPowerShell\\v1.0\\powershell.exe`
  return [program, ['-NoProfile', '-Command', line]]
}
