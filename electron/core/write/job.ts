import type { WriteRequest } from '../../../shared/contract/writing'
import { BatonError } from '../../../shared/errors'
import { withTilde } from '../../../shared/format/path'
import type { Context } from '../context'
import type { GitSnapshot } from '../dialects/snapshot'
import { type Git, openGit } from '../git/open'
import { isExcludedProject } from '../projects/exclusions'
import { existingFolder } from '../projects/given-paths'
import { inRepository, type Location } from '../projects/locate'
import type { Examination } from '../recover/examine'
import { tidyDraft } from './draft'
import { readSnapshot } from './git-snapshot'
import { type Hide, hiderFor } from './privacy'

export interface Place extends Location {
  folder: string
  /** Null outside git. */
  git: Git | null
}

/** One request to write, with what every dialect needs to know. Its draft has no secrets. */
export interface Job extends WriteRequest, Place {
  context: Context
  snapshot: GitSnapshot | null
  /** Null without a session, and for one of which the mirror has nothing. */
  examination: Examination | null
  hide: Hide
  atMs: number
}

export function placeAt(context: Context, given: string): Place {
  const folder = existingFolder(context, given)
  const location = inRepository(context, folder)
  const git = location && openGit(location.worktree, { signal: context.signal })
  return { folder, project: folder, worktree: folder, ...location, git }
}

export function writablePlaceAt(context: Context, given: string): Place {
  const place = placeAt(context, given)
  if (!isExcludedProject(context, place.project)) return place
  const message = `${place.project} is excluded, so Baton could not keep what it replaces there. Add the project again first.`
  throw new BatonError('refused', message, { path: place.project })
}

export async function openJob(
  context: Context,
  request: WriteRequest,
  examination: Examination | null,
): Promise<Job> {
  const place = writablePlaceAt(context, request.target.folder)
  const hide = await hiderFor(context, place.folder, examination?.log ?? null)
  const snapshot = place.git && (await readSnapshot(place.git))
  const [draft, subjects] = await hide([
    tidyDraft(request.draft, request.target.dialect),
    snapshot?.commits.map(({ subject }) => subject) ?? [],
  ] as const)
  snapshot?.commits.forEach((commit, at) => (commit.subject = subjects[at] ?? ''))
  return {
    ...request,
    ...place,
    context,
    draft,
    snapshot,
    examination,
    hide,
    atMs: context.clock(),
  }
}

/** A path as people read it. */
export const shown = ({ places }: Context, file: string): string => withTilde(file, places.home)
