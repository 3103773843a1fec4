import type { Command } from 'commander'
import type { Scope } from '../../shared/contract/mirror'
import { BatonError, messageOf } from '../../shared/errors'
import { withTilde } from '../../shared/format/path'
import type { Warning } from '../../shared/models/basics'
import type { Core } from '../core'
import { inOneLook } from '../core/system/one-look'
import { createProgressBar } from './output/progress-bar'
import { print, printLines, tell, toJson } from './output/streams'
import { reachCore } from './reach-core'
import { surroundings } from './surroundings'

/** What a command works with. */
export interface Run {
  call: Core['call']
  isJson: boolean
  now: () => number
  home: string
  /** A path as people read it: `~/code/api`. */
  tilde: (path: string) => string
  /** Brings the mirror up to date. The archive follows after the answer. */
  refresh: (scope: Scope) => Promise<void>
  /** On stderr, each with its file. */
  warn: (warnings: readonly Warning[]) => void
  /** Prints the value as JSON, or else the lines for people. */
  answer: (value: unknown, forPeople: () => string[] | Promise<string[]>) => Promise<void>
}

const STILL_INDEXING = 'Another Baton process is still indexing, so this may be incomplete.'

/** `work` gets the command's arguments and options, as an action of Commander's does. */
export function actOnCore(
  command: Command,
  work: (run: Run, ...args: never[]) => Promise<void>,
): void {
  command.action((...args: unknown[]) =>
    runOnCore(command, (run) => work(run, ...(args as never[]))),
  )
}

/** For a command of several calls that changes no repository. Git is asked nothing twice. */
export function actInOneLook(command: Command, work: Parameters<typeof actOnCore>[1]): void {
  actOnCore(command, (run, ...args) => inOneLook(() => work(run, ...args)))
}

/** Runs a command's work on the core, and does what every command owes afterwards. */
export async function runOnCore(
  command: Command,
  work: (run: Run) => Promise<void>,
): Promise<void> {
  const options = surroundings('cli')
  const bar = createProgressBar(process.stderr)
  const core = reachCore(options, { patienceMs: 500, onProgress: bar.show })

  const refreshed: { scope: Scope; isComplete: boolean }[] = []
  const isIncomplete = (): boolean => refreshed.some(({ isComplete }) => !isComplete)
  const isJson = command.optsWithGlobals<{ json?: true }>().json ?? false
  const run: Run = {
    // The bar is cleared after each call, so that nothing is printed over it.
    call: (name, input) => core.call(name, input).finally(() => bar.show(null)),
    isJson,
    now: options.clock,
    home: options.places.home,
    tilde: (path) => withTilde(path, options.places.home),
    async refresh(scope) {
      refreshed.push({ scope, ...(await run.call('mirror.refresh', { scope })) })
    },
    warn(warnings) {
      for (const { path, message } of warnings) tell(`${run.tilde(path)}: ${message}`)
    },
    async answer(value, forPeople) {
      await (isJson ? print(`${toJson(value)}\n`) : printLines(await forPeople()))
    },
  }

  try {
    await work(run)
    if (isIncomplete()) tell(STILL_INDEXING)
    const scopes = refreshed.map(({ scope }) => scope)
    if (scopes.length > 0) await keepCopies(run, scopes, options.places.archiveDir)
  } catch (error) {
    if (!isIncomplete() || !isNotFound(error)) throw error
    throw new BatonError('not-found', `${messageOf(error)} ${STILL_INDEXING}`)
  } finally {
    await core.close()
  }
}

export function isNotFound(error: unknown): boolean {
  return error instanceof BatonError && error.code === 'not-found'
}

/** Says once that Baton keeps copies, and where; and each time, that the settings are damaged. */
export async function tellAboutCopies(run: Run, archiveDir: string): Promise<void> {
  const { settings, problem } = await run.call('settings.get', {})
  if (problem) tell(problem)
  if (problem || settings.hasSeenArchiveNotice || !settings.keepCopies) return
  tell(`Baton keeps copies of your transcripts and handoffs in ${run.tilde(archiveDir)}`)
  tell('so that they outlive deletion. To turn this off: baton settings keepCopies false')
  await run.call('settings.update', { hasSeenArchiveNotice: true })
}

/** The answer is out by now, so a failure here does not fail the command. */
async function keepCopies(run: Run, scopes: Scope[], archiveDir: string): Promise<void> {
  try {
    await tellAboutCopies(run, archiveDir)
    for (const scope of scopes.includes('all') ? (['all'] as const) : scopes) {
      run.warn(await run.call('archive.catchUp', { scope }))
    }
  } catch (error) {
    tell(`The archive is not up to date: ${messageOf(error)}`)
  }
}
