// What is known to be secret beyond a text itself: a value that stands bare in a reply may have been
// named in a command's output, or be in `.env`.
import path from 'node:path'
import memoize from 'memoize'
import type { Context } from '../context'
import { handoffOwner, secretsInProject, secretsInSession, sessionOwner } from '../db/secrets'
import { envSecrets } from '../projects/env-secrets'
import { absolutePath } from '../projects/given-paths'
import { inRepository } from '../projects/locate'
import type { KnownSecret } from '../secrets/known'
import { realPathOrNull } from '../system/canonical-path'
import { statOrNull } from '../system/files'

type Maybe = string | null | undefined

/** Whose text something is. An id may be a unique start of one. */
export interface Whose {
  /** With its subagents, and the `.env` files where it ran. */
  session?: Maybe
  /** The session that wrote it, and its project: any session there may have added to it. */
  handoff?: Maybe
  /** Only its `.env` files. A file stands for its folder. */
  folder?: Maybe
  /** Any folder or file of a project: its `.env` files and all its sessions. */
  project?: Maybe
}

export type SecretLookup = (whose: Whose) => Promise<readonly KnownSecret[]>

export const knownSecrets = (context: Context, whose: Whose): Promise<readonly KnownSecret[]> =>
  secretLookup(context)(whose)

/** For the rows of one answer. Those that know the same share one list, and so one finder. */
export function secretLookup(context: Context): SecretLookup {
  // Some calls need no index, and must not start one.
  const hasMirror = memoize(() => statOrNull(context.places.mirrorPath) !== null)
  const around = memoize((given: string) => foldersAround(context, given))
  const inFolder = memoize(envSecrets)
  const inProject = memoize(
    (project: string) => new Set(hasMirror() ? secretsInProject(context.mirror, project) : []),
  )
  const together = memoize(
    async (folders: string[], projects: string[], own: string[]): Promise<KnownSecret[]> => {
      const values = [...own, ...projects.flatMap((project) => [...inProject(project)])]
      const inFiles = await Promise.all(folders.map((folder) => inFolder(folder)))
      // A database is often given its project's name for a password.
      return [...inFiles.flat(), ...values.map((value) => ({ value }))].filter(
        ({ value }) => !folders.some((folder) => folder.includes(value)),
      )
    },
    { cacheKey: JSON.stringify },
  )

  const lookUp: SecretLookup = async ({ session, handoff, folder, project }) => {
    const ofSession = session && hasMirror() ? sessionOwner(context.mirror, session) : undefined
    const ofHandoff = handoff && hasMirror() ? handoffOwner(context.mirror, handoff) : undefined
    const given = project ? around(project) : []
    const projects = [ofHandoff?.project ?? [], given.slice(-1)].flat()
    const folders = [
      [ofSession?.cwd, ofSession?.worktree, ofSession?.project],
      [ofHandoff?.worktree, ofHandoff?.project],
      folder ? around(folder) : [],
      given,
    ].flatMap((some) => some.flatMap((one) => one ?? []))
    const own = [ofSession?.sessionId, ofHandoff?.sessionId]
      .flatMap((id) =>
        id ? secretsInSession(context.mirror, id).filter((value) => value !== id) : [],
      )
      .filter((value) => !projects.some((one) => inProject(one).has(value)))
    return together([...new Set(folders)], projects, own)
  }
  return memoize(lookUp, { cacheKey: JSON.stringify })
}

const lookupsByAnswer = new WeakMap<WeakKey, SecretLookup>()

/** Returns the answer. The gate then need not read again what was read to make it. */
export function withLookup<Answer extends object>(answer: Answer, lookUp: SecretLookup): Answer {
  lookupsByAnswer.set(answer, lookUp)
  return answer
}

export const lookupForAnswer = (context: Context, answer: unknown): SecretLookup =>
  lookupsByAnswer.get(answer as WeakKey) ?? secretLookup(context)

/** The folder, its worktree, and last its project. */
function foldersAround(context: Context, given: string): string[] {
  const absolute = absolutePath(context, given)
  const real = realPathOrNull(absolute)
  if (real === null) return [absolute]
  const folder = statOrNull(real)?.isDirectory() ? real : path.dirname(real)
  const location = inRepository(context, folder)
  return location ? [folder, location.worktree, location.project] : [folder]
}
