// What is known to be secret beyond a text itself: a value that stands bare in a reply may have been
// named in a command's output, or be in `.env`.
import path from 'node:path'
import type { Context } from '../context'
import { fileAt } from '../db/files'
import { findOwners, secretsInProject, secretsInSession } from '../db/secrets'
import type { KnownSession } from '../db/sessions'
import { envSecrets } from '../projects/env-secrets'
import { absolutePath } from '../projects/given-paths'
import { inRepository, realPathOrNull } from '../projects/locate'
import { findSecretValues } from '../secrets/find'
import type { KnownSecret } from '../secrets/known'
import { withSource } from '../system/byte-source'
import { statOrNull } from '../system/files'
import { formatOf } from '../transcripts'
import { type Position, readSlice } from '../transcripts/lines'
import { telltaleTexts } from '../transcripts/text-of'
import { openTranscript } from './open-transcript'

type Maybe = string | null | undefined

/** Whose text something is. An id may be a unique start of one. */
export interface Whose {
  /** With its subagents, and the `.env` files where it ran. */
  session?: Maybe
  /** The session that wrote it, and the `.env` files of its worktree. */
  handoff?: Maybe
  /** Only its `.env` files. A file stands for its folder. */
  folder?: Maybe
  /** Any folder or file of a project: its `.env` files and all its sessions. */
  project?: Maybe
}

export type SecretLookup = (...owners: Whose[]) => Promise<KnownSecret[]>

export const knownSecrets = (context: Context, ...owners: Whose[]): Promise<KnownSecret[]> =>
  secretLookup(context)(...owners)

/** For the rows of one answer, which then share one look at each folder. */
export function secretLookup(context: Context): SecretLookup {
  const looked = new Map<string, Promise<KnownSecret[]>>()
  function inFolder(folder: string): Promise<KnownSecret[]> {
    const secrets = looked.get(folder) ?? envSecrets(folder)
    looked.set(folder, secrets)
    return secrets
  }

  async function lookUp({ session, handoff, folder, project }: Whose): Promise<KnownSecret[]> {
    // Some calls need no index, and must not start one.
    const needsMirror = Boolean(session ?? handoff ?? project)
    const mirror = needsMirror && statOrNull(context.places.mirrorPath) ? context.mirror : null
    const owners = mirror ? findOwners(mirror, session ?? null, handoff ?? null) : []
    const inProject = project ? foldersAround(context, project) : []
    const ids = [...new Set(owners.flatMap(({ sessionId }) => sessionId ?? []))]
    const folders = new Set([
      ...owners.flatMap((owner) => owner.folders),
      ...(folder ? foldersAround(context, folder) : []),
      ...inProject,
    ])
    const values = mirror
      ? [
          ...ids.flatMap((id) => secretsInSession(mirror, id)),
          ...inProject.slice(-1).flatMap((root) => secretsInProject(mirror, root)),
        ]
      : []
    const secrets = [
      ...(await Promise.all([...folders].map(inFolder))).flat(),
      ...values.map((value) => ({ value })),
    ]
    // A database is often given its project's name for a password.
    const names = [...ids, ...folders]
    return secrets.filter(({ value }) => !names.some((name) => name.includes(value)))
  }
  return async (...owners) => (await Promise.all(owners.map(lookUp))).flat()
}

/** The folder, its worktree, and last its project. */
function foldersAround(context: Context, given: string): string[] {
  const absolute = absolutePath(context, given)
  const real = realPathOrNull(absolute)
  if (real === null) return [absolute]
  const folder = statOrNull(real)?.isDirectory() ? real : path.dirname(real)
  const location = inRepository(context, folder)
  return location ? [folder, location.worktree, location.project] : [folder]
}

/** For a hook, which cannot wait for the index: from the last `maxBytes` that the mirror lacks. */
export async function unindexedSecrets(
  context: Context,
  session: KnownSession,
  maxBytes: number,
): Promise<KnownSecret[]> {
  const indexedBytes = fileAt(context.mirror, session.path)?.size ?? 0
  const opened = session.size > indexedBytes && openTranscript(context, session)
  if (!opened) return []
  const format = formatOf(session.agent)
  const texts: string[] = []
  withSource(opened, (source) => {
    const byteOffset = Math.max(indexedBytes, source.size - maxBytes)
    let position: Position | null = { byteOffset, lineCount: 0 }
    while (position) {
      position = readSlice(source, position, {
        isRecord: () => false,
        record: (record) => texts.push(...format.read(record).events.flatMap(telltaleTexts)),
      })
    }
  })
  return (await findSecretValues(texts)).map((value) => ({ value }))
}
