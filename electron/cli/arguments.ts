import { statSync } from 'node:fs'
import { InvalidArgumentError } from 'commander'
import { BatonError } from '../../shared/errors'
import type { HandoffId, SessionId } from '../../shared/models/basics'
import { oneLine } from './output/streams'
import { refreshFolder } from './project-folder'
import { isNotFound, type Run } from './run'

export type Entry = { session: SessionId } | { handoff: HandoffId }

export function parseCount(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text)
  throw new InvalidArgumentError('Expected a whole number from 1 up.')
}

/** An empty argument is usually an unset shell variable, and must not mean the current folder. */
export function parseNonEmpty(text: string): string {
  if (text !== '') return text
  throw new InvalidArgumentError('It is empty.')
}

/** For a flag that can be repeated. */
export const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text]

/** What an argument names. `missing` is written like a path but is not there. */
export function kindOf(argument: string): 'file' | 'folder' | 'missing' | 'id' {
  try {
    return statSync(argument).isDirectory() ? 'folder' : 'file'
  } catch {
    return /[\\/.]/.test(argument) ? 'missing' : 'id'
  }
}

/** Brings up to date what `--project [DIR]` selects, and returns it as a filter. */
export async function refreshProject(
  run: Run,
  folder: string | true | undefined,
): Promise<{ project?: string }> {
  if (folder === undefined) return run.refresh('all').then(() => ({}))
  return { project: await refreshFolder(run, folder === true ? '.' : folder) }
}

/** Completes "No sessions", so that a mistyped folder shows. */
export function inProject(run: Run, { project }: { project?: string }): string {
  return project === undefined ? '' : ` in ${oneLine(run.tilde(project))}`
}

export async function findSession(run: Run, prefix: string): Promise<SessionId> {
  await run.refresh({ session: prefix as SessionId })
  const { session } = await run.call('sessions.get', { id: prefix })
  return session.id
}

/** The one session or handoff whose id starts with the prefix. */
export async function findEntry(run: Run, prefix: string): Promise<Entry> {
  const findHandoff = (): Promise<HandoffId | null> =>
    orNull(run.call('handoffs.get', { id: prefix }).then(({ summary }) => summary.id))

  const session = await orNull(findSession(run, prefix))
  const handoff = await findHandoff()
  if (session && handoff) {
    const message = `${prefix} starts both session ${session} and handoff ${handoff}. Give more of the id.`
    throw new BatonError('ambiguous', message)
  }
  if (session) return { session }
  const found = handoff ?? (await run.refresh('all').then(findHandoff))
  if (found) return { handoff: found }
  throw new BatonError('not-found', `No file, session or handoff matches ${prefix}.`)
}

/** Null for what is not found. */
export function orNull<Value>(lookUp: Promise<Value>): Promise<Value | null> {
  return lookUp.catch((error: unknown) => {
    if (isNotFound(error)) return null
    throw error
  })
}
