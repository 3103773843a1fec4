import { setTimeout } from 'node:timers/promises'

const SHELL_TIMEOUT_MS = 2000

let asked: Promise<NodeJS.ProcessEnv> | undefined

/** An app opened from the Finder lacks what the user's shell sets, such as the way to git. */
export function userEnvironment(): Promise<NodeJS.ProcessEnv> {
  if (process.platform !== 'darwin' || process.env['TERM']) return Promise.resolve(process.env)
  asked ??= Promise.race([askShell(), setTimeout(SHELL_TIMEOUT_MS, process.env)])
  return asked
}

async function askShell(): Promise<NodeJS.ProcessEnv> {
  const { shellEnv } = await import('shell-env')
  const shell = await shellEnv()
  return { ...shell, ...process.env, PATH: shell['PATH'] ?? process.env['PATH'] }
}
