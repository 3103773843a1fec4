/** Starts Baton for a person: the tray app where it can run, and `baton serve` elsewhere. */
import { parseArgs } from 'node:util'
import { type Exit, runInForeground } from '../launcher/foreground.mjs'
import { type Download, downloadElectron } from './official-electron.ts'
import { BATON, IS_ROOT, ROOT, say } from './programs.ts'

/** An Electron that fails this soon could not use the desktop, or lacks a library. */
const STARTUP_MS = 15_000

export interface Wishes {
  demo?: boolean
  hidden?: boolean
  browser?: boolean
  port?: string
}

export interface Surroundings {
  env?: NodeJS.ProcessEnv
  /** Asks the front end to stop. */
  signal?: AbortSignal
}

export function parseWishes(args: string[]): Wishes {
  const flag = { type: 'boolean' } as const
  const options = { demo: flag, hidden: flag, browser: flag, port: { type: 'string' } } as const
  return parseArgs({ args, options }).values
}

/** Only ever the official Electron: the tests' stand-in is not for people. */
export async function findElectron({ browser }: Wishes): Promise<Download> {
  if (browser) return { failure: 'You asked for the browser' }
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env
  const hasDisplay = process.platform === 'linux' ? DISPLAY || WAYLAND_DISPLAY : !SSH_CONNECTION
  return hasDisplay ? downloadElectron() : { failure: 'There is no display' }
}

export async function runFrontEnd(
  electron: Download,
  wishes: Wishes,
  { env = process.env, signal }: Surroundings = {},
): Promise<Exit> {
  const demo = wishes.demo ? ['--demo'] : []
  const serveInstead = (reason: string): Promise<Exit> => {
    say(`${reason}, so this runs \`baton serve\` in place of the tray app.`)
    const port = wishes.port ? ['--port', wishes.port] : []
    return runInForeground(process.execPath, [BATON, 'serve', ...demo, ...port], { env, signal })
  }
  if ('failure' in electron) return serveInstead(electron.failure)

  const args = [ROOT, ...demo, ...(wishes.hidden ? ['--hidden'] : [])]
  // Chromium's sandbox refuses to run as root.
  if (IS_ROOT) args.push('--no-sandbox')
  // Terminals inside editors can pass this on, and Electron would start as plain Node.
  const { ELECTRON_RUN_AS_NODE, ...appEnv } = env
  const startedAt = Date.now()
  const exit = await runInForeground(electron.executable, args, { env: appEnv, signal })
  const wasAsked = exit.wasStopped || signal?.aborted
  if (exit.code === 0 || wasAsked || Date.now() - startedAt > STARTUP_MS) return exit
  return serveInstead(`Electron could not start (${exit.signal ?? `exit code ${exit.code}`})`)
}
